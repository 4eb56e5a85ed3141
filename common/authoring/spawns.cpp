#include "common/authoring/spawns.hpp"

#include <algorithm>
#include <tuple>

#include "common/authoring/transform.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::authoring {
namespace {

// A checkpoint placed by eye may sink a little into its floor, and more so on a slope.
constexpr Fixed kSink = 0.5_fx;
constexpr Fixed kFromFloorsEnd = 3_fx;
constexpr std::size_t kMaxFloorsTried = 256;

// The height of the nearest floor under a point.
std::optional<Fixed> floor_below(const Street& street, Vec2 point) {
  std::optional<Fixed> nearest;
  for (const Edge& edge : street.edges) {
    const Vec2 along = edge.to - edge.from;
    if (along.x <= Fixed{} || point.x < edge.from.x || point.x > edge.to.x) continue;
    const Fixed y = edge.from.y + product(along.y, point.x - edge.from.x) / along.x;
    if (y >= point.y && (!nearest || y < *nearest)) nearest = y;
  }
  return nearest;
}

}  // namespace

std::optional<double> highest_floor(std::span<const Block> blocks, double x, double top) {
  std::optional<double> highest;
  const auto is_buried = [&](double y) {
    const Box above = box_on(to_fixed({x, y - 0.25}), {0.01_fx, 0.01_fx});
    return std::ranges::any_of(blocks, [&](const Block& block) {
      return block.shape.is_closed() && overlaps(block.shape, above);
    });
  };
  for (const Block& block : blocks) {
    const Polygon& shape = block.shape;
    for (unsigned i = 0; i < shape.count; ++i) {
      const Vec2 from = shape.corners[i];
      const Vec2 to = shape.corners[(i + 1) % shape.count];
      const double run = (to.x - from.x).to_double();
      const double along = x - from.x.to_double();
      if ((shape.solid_edges >> i & 1U) == 0 || run <= 0 || along < 0 || along > run) continue;
      const double y = from.y.to_double() + (to.y - from.y).to_double() * along / run;
      if (y >= top && y < highest.value_or(y + 1) && !is_buried(y)) highest = y;
    }
  }
  return highest;
}

Result<> check_spawn(const Street& street, Vec2 foot) {
  Box body = box_on(foot, tuning::kRunnerSize);
  body.max.y -= kSink;
  const auto buries = [&](const Block& block) {
    return block.shape.is_closed() && overlaps(block.shape, body);
  };
  if (std::ranges::any_of(street.blocks, buries)) return fail("a runner here is inside a solid");
  const auto floor = floor_below(street, body.foot());
  if (!floor) return fail("a runner here has no floor to land on");
  const Box fall{body.min, {body.max.x, *floor}};
  const auto hurts = [&](const Block& block) {
    return block.damage > 0 && overlaps(block.shape, fall);
  };
  if (std::ranges::any_of(street.blocks, hurts)) return fail("a runner here touches a hazard");
  return {};
}

std::optional<Vec2> floor_to_stand_on(const Street& street, Vec2 point) {
  const auto floor = floor_below(street, point - Vec2{{}, kSink});
  return floor ? std::optional{Vec2{point.x, *floor}} : std::nullopt;
}

std::optional<Vec2> first_floor(const Street& street) {
  std::vector<Vec2> places;
  for (const Edge& edge : street.edges) {
    const Fixed left = std::max(edge.from.x, Fixed{});
    const Fixed width = std::min(edge.to.x, street.size.x) - left;
    if (edge.from.y != edge.to.y || width < tuning::kRunnerSize.x) continue;
    places.push_back({left + std::min(width / 2, kFromFloorsEnd), edge.from.y});
  }
  // The top of a wall or roof that reaches the map's upper edge is a last resort.
  std::ranges::sort(places, {}, [](Vec2 place) {
    return std::tuple{place.y < tuning::kRunnerSize.y, place.x, -place.y};
  });
  places.resize(std::min(places.size(), kMaxFloorsTried));
  for (const Vec2 place : places) {
    if (check_spawn(street, place)) return place;
  }
  return std::nullopt;
}

}  // namespace handfast::authoring
