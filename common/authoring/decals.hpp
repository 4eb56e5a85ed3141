#pragma once

#include <filesystem>
#include <memory>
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

// `street` has its size and blocks, and `to_street` leads to it from the map's pixels. An image
// that cannot be used gets a warning, and its tiles are not drawn.
StreetArt compile_art(const tiled::Map& map, const Street& street, const Transform& to_street,
                      MediaShelf& shelf, tiled::Inputs& inputs, Findings& findings);

}  // namespace handfast::authoring
