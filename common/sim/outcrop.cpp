#include "common/sim/outcrop.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "common/base/random.hpp"

namespace handfast {
namespace {

// One side of a grown outcrop: how far out from the surface, and how far from its middle line.
// It starts inside the surface, so that no gap shows on uneven ground.
constexpr std::array<Vec2, 4> kProfile{
    {{-0.3_fx, 0.75_fx}, {0.65_fx, 0.8_fx}, {1.55_fx, 0.6_fx}, {2.1_fx, 0.36_fx}}};
constexpr Fixed kRoughness = 0.12_fx;
constexpr Fixed kPlaned = 0.32_fx;  // off its highest corner

using Corners = std::array<Vec2, 2 * kProfile.size()>;

Polygon hull_of(Corners corners) {
  std::ranges::sort(corners, {}, [](Vec2 corner) { return std::pair{corner.x, corner.y}; });
  Polygon hull;
  // The top from left to right, and then the underside back.
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.count;
    for (const Vec2 corner : corners) {
      while (hull.count >= first + 2 &&
             cross(hull.corners[hull.count - 1] - hull.corners[hull.count - 2],
                   corner - hull.corners[hull.count - 1]) <= Wide{}) {
        --hull.count;
      }
      hull.corners[hull.count++] = corner;
    }
    --hull.count;
    std::ranges::reverse(corners);
  }
  hull.solid_edges = static_cast<std::uint16_t>((1U << hull.count) - 1);
  return hull;
}

}  // namespace

std::optional<Polygon> outcrop_shape(EntityId id, const Outcrop& outcrop) {
  if (outcrop.growth == 0) return std::nullopt;
  Random random{id};
  const auto roughened = [&](Fixed length) {
    return length + Fixed::from_raw(random.between(-kRoughness.raw, kRoughness.raw));
  };
  const Vec2 across{-outcrop.heading.y, outcrop.heading.x};
  Corners corners;
  Fixed top;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Fixed out = roughened(kProfile[i / 2].x);
    const Fixed aside = roughened(kProfile[i / 2].y) * (i % 2 == 0 ? 1 : -1);
    corners[i] = outcrop.heading * out + across * aside;
    top = std::min(top, corners[i].y);
  }
  for (Vec2& corner : corners) {
    corner.y = std::max(corner.y, top + kPlaned);
    corner = outcrop.root + corner * outcrop.growth / Outcrop::kFullGrowth;
  }
  const Polygon hull = hull_of(corners);
  return hull.is_closed() ? std::optional{hull} : std::nullopt;
}

}  // namespace handfast
