#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/math/vec2.hpp"

namespace handfast {

// Convex, with its corners clockwise on screen, so that a floor runs from left to right.
// Edge i leads from corner i to the next. Two corners make a line with an edge on each side.
struct Polygon {
  static constexpr std::size_t kMaxCorners = 12;

  std::array<Vec2, kMaxCorners> corners{};
  std::uint8_t count = 0;
  std::uint16_t solid_edges = 0;  // one bit an edge

  [[nodiscard]] constexpr Vec2 edge_start(std::size_t i) const { return corners[i]; }
  [[nodiscard]] constexpr Vec2 edge_end(std::size_t i) const {
    return corners[i + 1 == count ? 0 : i + 1];
  }
  [[nodiscard]] constexpr bool is_solid(std::size_t edge) const {
    return (solid_edges >> edge & 1U) != 0;
  }
  // Solid all round, so that it has an inside that nothing may enter.
  [[nodiscard]] constexpr bool is_closed() const {
    return count >= 3 && solid_edges == (1U << count) - 1;
  }

  constexpr bool operator==(const Polygon&) const = default;
};

// Solid all round.
Polygon polygon_of(Box box);
// Solid only from the side on which `from` to `to` would be a floor seen from above.
Polygon one_sided_line(Vec2 from, Vec2 to);

Polygon operator+(Polygon polygon, Vec2 shift);
Box bounds_of(const Polygon& polygon);
bool is_convex_and_clockwise(const Polygon& polygon);

// Exact. Touching is not overlapping.
bool overlaps(const Polygon& polygon, Box box);

}  // namespace handfast
