#include "common/sim/outcrop.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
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

using Outline = std::array<Vec2, 2 * kProfile.size()>;

// About the root: out along one side, and back along the other.
Outline rough_outline(EntityId id, Vec2 heading) {
  Random random{id};
  const auto roughened = [&](Fixed length) {
    return length + Fixed::from_raw(random.between(-kRoughness.raw, kRoughness.raw));
  };
  Outline outline;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const bool goes_out = i < kProfile.size();
    const Vec2 point = kProfile[goes_out ? i : outline.size() - 1 - i];
    const Fixed out = roughened(point.x);
    const Fixed aside = roughened(point.y) * (goes_out ? -1 : 1);
    outline[i] = heading * out + Vec2{-heading.y, heading.x} * aside;
  }
  return outline;
}

Polygon with_top_planed(const Outline& outline) {
  const Fixed level = std::ranges::min(outline, {}, &Vec2::y).y + kPlaned;
  Polygon planed;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 from = outline[i];
    const Vec2 to = outline[(i + 1) % outline.size()];
    if (from.y >= level) planed.corners[planed.count++] = from;
    if ((from.y < level) == (to.y < level)) continue;
    const Fixed x = from.x + product(to.x - from.x, level - from.y) / (to.y - from.y);
    planed.corners[planed.count++] = {x, level};
  }
  return planed;
}

// Roughness and rounding can both leave a dent.
Polygon hull_of(std::span<Vec2> corners) {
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
  Polygon planed = with_top_planed(rough_outline(id, outcrop.heading));
  if (planed.count == 0) return std::nullopt;
  const std::span corners{planed.corners.data(), planed.count};
  for (Vec2& corner : corners)
    corner = outcrop.root + corner * outcrop.growth / Outcrop::kFullGrowth;
  const Polygon hull = hull_of(corners);
  return hull.is_closed() ? std::optional{hull} : std::nullopt;
}

}  // namespace handfast
