#pragma once

#include <vector>

#include "common/level/world.hpp"

namespace handfast::render {

// In tiles along a street.
struct DrawnPart {
  float from = 0;
  float to = 0;
};

// What to draw of each street's terrain, by StreetId. Two streets that overlap at a gate are the
// same there, so each is drawn as far as the gate's middle. An uncut end reaches past the map.
std::vector<DrawnPart> drawn_parts(const World& world);

}  // namespace handfast::render
