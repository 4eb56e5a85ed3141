#pragma once

#include <vector>

#include "common/base/result.hpp"
#include "common/math/polygon.hpp"

namespace handfast::authoring {

constexpr std::size_t kMaxOutlinePoints = 512;

struct Corner {
  Vec2 at;
  bool solid = false;  // the edge that leaves it
};

// Cuts a clockwise outline into convex polygons. The cuts are solid only if all its edges are.
[[nodiscard]] Result<std::vector<Polygon>> convex_pieces(std::vector<Corner> outline);

}  // namespace handfast::authoring
