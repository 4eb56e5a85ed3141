#pragma once

#include <cstdint>

#include "common/math/polygon.hpp"

namespace handfast {

// What fills a box, in the order of a map's `shape` choice. A triangle is named by its right angle.
enum class ShapeKind : std::uint8_t {
  Box,
  Circle,
  RisingLine,
  FallingLine,
  LowerLeft,
  LowerRight,
  UpperLeft,
  UpperRight,
};

struct SolidSides {
  bool top = true;
  bool right = true;
  bool bottom = true;
  bool left = true;
};

constexpr SolidSides kNoSolidSides{false, false, false, false};
constexpr SolidSides kSolidTopOnly{true, false, false, false};

// An edge belongs to the side that it faces most, and at 45 degrees to the top or the bottom.
bool is_on_solid_side(Vec2 along, SolidSides sides);
Polygon with_solid_sides(Polygon polygon, SolidSides sides);

// The box must have a size. A circle has twelve edges, with a flat one on each side of the box.
Polygon make_shape(ShapeKind kind, Box box, SolidSides sides = {});

}  // namespace handfast
