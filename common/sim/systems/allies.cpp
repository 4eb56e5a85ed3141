#include "common/sim/systems/allies.hpp"

#include <optional>

#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/devices.hpp"

namespace handfast {
namespace {

constexpr Fixed kArmsLength = 1_fx;

// Along the street, to the anchor that a bridge extends from.
std::optional<Fixed> way_to_work(const Actor& ally) {
  const World& world = ally.tick.world;
  const Body& body = ally.self.body;
  std::optional<Fixed> nearest;
  for (const EntityId id : ally.object.listeners) {
    const Object& bridge = world.object(id);
    if (bridge.kind != ObjectClass::Bridge) continue;
    const Place place{bridge.street, bridge.points[side_of(bridge) > 0 ? 1 : 0]};
    const auto anchor = world.seen_from(body.street, place);
    if (!anchor) continue;
    const Fixed way = anchor->x - body.position.x;
    if (!nearest || abs(way) < abs(*nearest)) nearest = way;
  }
  return nearest;
}

}  // namespace

void approach_bridge(const Actor& ally) {
  const Fixed way = way_to_work(ally).value_or(Fixed{});
  ally.face(way);
  if (abs(way) > kArmsLength && ally.has_way_ahead()) {
    ally.self.body.velocity.x = ally.breed.speed * ally.self.facing;
    return;
  }
  ally.begin(Act::Working);
  ally.emit(EventKind::AllyCranked);
  switch_to(ally.tick, ally.object, true);
}

}  // namespace handfast
