#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/math/polygon.hpp"

namespace handfast {

enum class Material : std::uint8_t { Stone, Grass, Sand, Ice };

struct Surface {
  Material material = Material::Stone;
  bool rough = false;  // as a wall, it can be slid down and jumped from

  constexpr bool operator==(const Surface&) const = default;
};

// A piece of a street that never moves. A hazard is one with damage, and often no solid edge.
struct Block {
  Polygon shape;
  Surface surface;
  std::uint8_t damage = 0;

  constexpr bool operator==(const Block&) const = default;
};

// Stops only what comes from its outer side: above, when it runs from left to right.
struct Edge {
  Vec2 from;
  Vec2 to;
  Surface surface;
  bool one_way = false;  // its polygon is not closed, so there is room behind it

  // Not of unit length.
  [[nodiscard]] constexpr Vec2 outward() const { return {to.y - from.y, from.x - to.x}; }

  constexpr bool operator==(const Edge&) const = default;
};

std::vector<Box> bounds_of(std::span<const Block> blocks);
std::vector<Box> bounds_of(std::span<const Edge> edges);

}  // namespace handfast
