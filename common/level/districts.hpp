#pragma once

#include <cstdint>

#include "common/level/world.hpp"

namespace handfast {

// In the order of the district class's choices.
enum class DistrictStyle : std::uint8_t { Domes, Towers, Gardens, Spires };

// The district in force at a place: the last one that the street has passed, looking back across
// seams, or else the street's own first. Null if there is none.
const Object* district_at(const World& world, Place place);

}  // namespace handfast
