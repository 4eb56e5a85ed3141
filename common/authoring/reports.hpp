#pragma once

#include <string>

#include "common/authoring/tiled/map.hpp"

namespace handfast::authoring {

// What the reader saw in a map, before the game gives it any meaning, as JSON.
std::string map_summary(const tiled::Map& map);

}  // namespace handfast::authoring
