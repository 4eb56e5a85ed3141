#pragma once

#include <string>

#include "common/authoring/tiled/map.hpp"

// The JSON documents that handfast-world prints.

namespace handfast::authoring {

// What the reader saw in a map, before the game gives it any meaning.
std::string map_summary(const tiled::Map& map);

// A Tiled project whose custom types are the class table.
std::string tiled_project();

}  // namespace handfast::authoring
