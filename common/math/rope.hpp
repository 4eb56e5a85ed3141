#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/math/vec2.hpp"

namespace handfast {

// Rigid segments of equal length, hinged end to end.
struct Rope {
  static constexpr std::size_t kMaxSegments = 8;

  std::array<Vec2, kMaxSegments + 1> joints{};  // the first and the last in use are the anchors
  std::size_t segments = 0;
};

// The length of a rope that a load at its centre pulls `hang` below the line between its anchors.
Fixed rope_length(Vec2 left, Vec2 right, Fixed hang);

// Where a rope comes to rest with these weights at its inner joints. Only their ratios matter.
Rope hang_rope(Vec2 left, Vec2 right, Fixed length, std::span<const Fixed> weights);

}  // namespace handfast
