#pragma once

#include "common/authoring/tiled/map.hpp"
#include "common/math/vec2.hpp"

namespace handfast::authoring {

using tiled::Point;

// An affine map of the plane.
struct Transform {
  Point x_axis{1, 0};
  Point y_axis{0, 1};
  Point origin;

  static Transform shift(Point by) { return {.origin = by}; }
  static Transform scale(Point by) { return {{by.x, 0}, {0, by.y}}; }
  // Clockwise. Exact at right angles, and the same on every machine, which std::sin is not.
  static Transform turn(double degrees);

  [[nodiscard]] Point operator()(Point point) const {
    return x_axis * point.x + y_axis * point.y + origin;
  }
  [[nodiscard]] Transform then(const Transform& next) const;
  [[nodiscard]] bool mirrors() const { return cross(x_axis, y_axis) < 0; }
};

// From the pixels of an object's outline, with its rectangle's top left at 0, to its layer's.
Transform placement_of(const tiled::Object& object);

// From a tile's own pixels, through its flips, to the square from 0 to 1.
Transform unit_square_of(const tiled::TileUse& use, Point tile_size);

// From the square from 0 to 1 to tiles, for a tile in the cell at 0. One that is larger than a
// cell stands on the cell's bottom left corner.
Transform place_in_cell(const tiled::TileUse& use, Point cell);

// A point that is far off any street stays far off, and never wraps round.
Vec2 to_fixed(Point tiles);

}  // namespace handfast::authoring
