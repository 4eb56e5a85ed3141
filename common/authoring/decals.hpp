#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/authoring/findings.hpp"
#include "common/authoring/media_shelf.hpp"
#include "common/authoring/transform.hpp"
#include "common/level/art.hpp"
#include "common/level/street.hpp"

// From the images that Tiled shows to the decals that the game draws.

namespace handfast::authoring {

struct StreetArt {
  std::shared_ptr<const Art> art;            // null if there is nothing to draw
  std::vector<std::filesystem::path> files;  // of its images, in the same order
};

using ObjectNames = std::map<const tiled::Object*, std::string>;

// `street` has its size, blocks and objects, and `to_street` leads to it from the map's pixels. An
// image that cannot be used gets a warning, and its tiles are not drawn.
StreetArt compile_art(const tiled::Map& map, const Street& street, const ObjectNames& names,
                      const Transform& to_street, MediaShelf& shelf, tiled::Inputs& inputs,
                      Findings& findings);

}  // namespace handfast::authoring
