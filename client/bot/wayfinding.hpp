#pragma once

#include <optional>

#include "common/level/world.hpp"

namespace handfast {

// The shortest way between two places by seams, alleys, gates and drops, whatever terrain is in
// it. Its x is the whole distance, signed as the first step is; its y is how much lower `to` lies.
std::optional<Vec2> way_through_city(const World& world, Place from, Place to);

}  // namespace handfast
