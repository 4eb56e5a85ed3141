#include "common/authoring/transform.hpp"

#include <cmath>
#include <numbers>

#include "common/level/limits.hpp"

namespace handfast::authoring {

Transform Transform::turn(double degrees) {
  constexpr int kTerms = 20;
  const auto quarter_turn = [](Point a) { return Point{-a.y, a.x}; };
  const double within_circle = std::fmod(std::fmod(degrees, 360) + 360, 360);
  const double radians = std::fmod(within_circle, 90) * std::numbers::pi / 180;
  // The series for e^(i·radians).
  Point axis;
  Point term{1, 0};
  for (int n = 1; n <= kTerms; ++n) {
    axis = axis + term;
    term = quarter_turn(term) * (radians / n);
  }
  for (int whole = 90; whole <= within_circle; whole += 90) axis = quarter_turn(axis);
  return {axis, quarter_turn(axis)};
}

Transform Transform::then(const Transform& next) const {
  const Transform linear{next.x_axis, next.y_axis};
  return {linear(x_axis), linear(y_axis), next(origin)};
}

Transform placement_of(const tiled::Object& object) {
  Point corner;
  if (object.shape == tiled::Shape::Tile) {
    const tiled::Tileset* tileset = object.tile.tileset;
    const Point anchor = tileset == nullptr ? Point{0, 1} : tileset->anchor;
    corner = Point{-anchor.x * object.size.x, -anchor.y * object.size.y};
    if (tileset != nullptr) corner = corner + tileset->offset;
  }
  return Transform::shift(corner)
      .then(Transform::turn(object.rotation))
      .then(Transform::shift(object.position));
}

Transform unit_square_of(const tiled::TileUse& use, Point tile_size) {
  Transform unit = Transform::scale({1 / tile_size.x, 1 / tile_size.y});
  if ((use.flips & tiled::kFlippedDiagonally) != 0) unit = unit.then({{0, 1}, {1, 0}});
  if ((use.flips & tiled::kFlippedAcross) != 0) unit = unit.then({{-1, 0}, {0, 1}, {1, 0}});
  if ((use.flips & tiled::kFlippedDown) != 0) unit = unit.then({{1, 0}, {0, -1}, {0, 1}});
  return unit;
}

Transform place_in_cell(const tiled::TileUse& use, Point cell) {
  Point size = use.size();
  if ((use.flips & tiled::kFlippedDiagonally) != 0) size = {size.y, size.x};
  if (use.tileset->fits_grid || size.x <= 0 || size.y <= 0) size = cell;
  return Transform::scale(size)
      .then(Transform::shift(Point{0, cell.y - size.y} + use.tileset->offset))
      .then(Transform::scale({1 / cell.x, 1 / cell.y}));
}

Vec2 to_fixed(Point tiles) {
  constexpr double kFar = kMaxStreetLength + 2 * kStreetMargin;
  const auto convert = [](double value) {
    return Fixed::nearest(std::abs(value) < kFar ? value : std::copysign(kFar, value));
  };
  return {convert(tiles.x), convert(tiles.y)};
}

}  // namespace handfast::authoring
