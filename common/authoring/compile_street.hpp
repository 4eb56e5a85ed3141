#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/authoring/findings.hpp"
#include "common/authoring/media_shelf.hpp"
#include "common/level/pack.hpp"
#include "common/level/street.hpp"

namespace handfast::authoring {

constexpr int kSkyOverInfiniteMap = 8;  // tiles

// Where each object of a world was drawn, by name. It also has those left out for a fault.
using ObjectSources = std::map<std::string, Source, std::less<>>;

// All that one map gives, whatever the rest of its world is. It holds while its inputs do.
struct StreetDraft {
  std::filesystem::path map_file;
  std::uint64_t revision = 0;  // of the map, if it was held in memory
  tiled::Inputs inputs;
  Findings findings;
  bool is_street = false;    // or else the map cannot be one at all, and the rest is empty
  bool is_complete = false;  // every object's name is known

  Street street;  // with its blocks, objects and art
  std::vector<Box> cancels;
  ObjectSources sources;
  std::vector<std::filesystem::path> image_files;

  // Street::edges depend on the neighbours too. This is a hash of what they were last found from.
  BlobHash edges_from{};
};

// A fault in an object only leaves that object out.
StreetDraft compile_street(const tiled::Reading& reading, const std::string& name,
                           MediaShelf& shelf);

}  // namespace handfast::authoring
