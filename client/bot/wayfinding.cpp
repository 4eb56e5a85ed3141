#include "client/bot/wayfinding.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <queue>
#include <set>
#include <utility>
#include <vector>

namespace handfast {
namespace {

constexpr double kFar = 20'000;  // tiles: enough to show the direction, and still within a Fixed

struct Walk {
  StreetId street = 0;
  Fixed x;
  double length = 0;
  int first_step = 0;
  bool has_arrived = false;

  [[nodiscard]] Walk on_to(Fixed goal) const {
    return {street, goal, length + abs(goal - x).to_double(),
            first_step != 0 ? first_step : sign(goal - x)};
  }
  [[nodiscard]] Walk over_to(StreetId other, Fixed there) const {
    return {other, there, length, first_step};
  }
  bool operator<(const Walk& other) const { return length > other.length; }
};

// Calls visit(walk) for each way of leaving the street that a walk has come to.
void for_each_way_on(const World& world, const Walk& walk, auto&& visit) {
  const Street& street = world.street(walk.street);
  if (street.at_start) visit(walk.on_to({}).over_to(street.at_start->to, street.at_start->shift.x));
  if (street.at_end) visit(walk.on_to(street.size.x).over_to(street.at_end->to, {}));
  for (const Way& way : street.ways) {
    if (way.kind == ObjectClass::Drop) {
      const Fixed x = std::clamp(walk.x, way.area.min.x, way.area.max.x);
      visit(walk.on_to(x).over_to(way.to, x + way.shift().x));
    }
    // An alley or a gate is gone through, so whoever is beyond it must first go back.
    if (way.rightwards) visit(walk.on_to(way.area.max.x).over_to(way.to, way.far.max.x));
    if (way.leftwards) visit(walk.on_to(way.area.min.x).over_to(way.to, way.far.min.x));
  }
}

}  // namespace

std::optional<Vec2> way_through_city(const World& world, Place from, Place to) {
  std::priority_queue<Walk> walks;
  std::set<std::pair<StreetId, Fixed>> reached;
  walks.push({from.street, from.position.x});
  // A ring of drops that shifts a little on each round comes to new places without end.
  constexpr std::size_t kMostWalks = 50'000;
  while (!walks.empty() && reached.size() + walks.size() < kMostWalks) {
    const Walk walk = walks.top();
    walks.pop();
    if (walk.has_arrived) {
      const Fixed lift = world.street(from.street).shift_to(world.street(to.street)).y;
      return Vec2{Fixed::nearest(std::min(walk.length, kFar)) * walk.first_step,
                  to.position.y - from.position.y - lift};
    }
    if (!reached.emplace(walk.street, walk.x).second) continue;
    if (walk.street == to.street) {
      Walk last = walk.on_to(to.position.x);
      last.has_arrived = true;
      walks.push(last);
    }
    for_each_way_on(world, walk, [&](const Walk& further) { walks.push(further); });
  }
  return std::nullopt;
}

}  // namespace handfast
