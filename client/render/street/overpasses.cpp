#include "client/render/street/overpasses.hpp"

namespace handfast::render {
namespace {

constexpr double kClearance = 4;  // between the two streets' middle lines

bool has_floor_below(const Street& street, PlanPoint place, double altitude) {
  // A map may run straight on past the ends of its line.
  double x = street.path.project(place);
  x += dot(place - street.path.at(x).position, street.path.at(x).heading);
  x = std::clamp(x, 0.0, street.size.x.to_double());
  if (length(place - street.path.at(x).position) > kClearance) return false;

  const Stretch near{static_cast<float>(x - kClearance), static_cast<float>(x + kClearance)};
  return std::ranges::any_of(
      indices_near(street.edge_grid, street, near), [&](std::uint32_t index) {
        const Edge& edge = street.edges[index];
        const double drop = altitude - street.altitude(edge.from.y.to_double());
        return edge.from.x < edge.to.x && edge.from.x.to_float() < near.to &&
               edge.to.x.to_float() > near.from && drop > 1 && drop < kViaductDrop + 8;
      });
}

}  // namespace

std::vector<Stretch> overpasses_of(const World& world, StreetId street, Stretch within,
                                   std::span<const StreetId> others) {
  const Street& upper = world.street(street);
  std::vector<Stretch> overpasses;
  for (int tile = static_cast<int>(std::floor(within.from)); static_cast<float>(tile) < within.to;
       ++tile) {
    const auto x = static_cast<float>(tile);
    const bool crosses = std::ranges::any_of(others, [&](StreetId other) {
      return has_floor_below(world.street(other), upper.path.at(x + 0.5F).position,
                             upper.base_height.to_double());
    });
    if (!crosses) continue;
    if (overpasses.empty() || overpasses.back().to < x) overpasses.push_back({x, x});
    overpasses.back().to = x + 1;
  }
  return overpasses;
}

}  // namespace handfast::render
