#include "common/sim/systems/bridges.hpp"

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/weights.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

// A rider's weight is shared between the two joints that they stand between.
void add_rider(BridgeLoad& load, const Object& bridge, Fixed x, Fixed weight) {
  // Measured along the span rather than the rope, so that the shape does not feed back into it.
  const std::int32_t segments = bridge.whole(Property::Segments);
  const Fixed share = (x - bridge.points[0].x) / (bridge.points[1].x - bridge.points[0].x);
  const Fixed at = std::clamp(share, Fixed{}, 1_fx) * segments;
  for (std::int32_t joint = 1; joint < segments; ++joint) {
    const Fixed nearness = std::max(1_fx - abs(at - Fixed::from_int(joint)), Fixed{});
    load.weights[joint - 1] += weight * nearness;
  }
}

Fixed deepest_sag(const Object& bridge) {
  return bridge.number(Property::Hang) +
         bridge.number(Property::Stretch) * tuning::kMostStretchWeight;
}

bool may_have_riders(const State& state, const Object& bridge) {
  const auto is_on_it = [&](const Runner& runner) { return runner.body.ground == bridge.id; };
  return state.crates.size() > 0 || std::ranges::any_of(state.runners, is_on_it);
}

BridgeLoad riders_of(const TickContext& tick, const Object& bridge) {
  BridgeLoad load;
  if (awake_device(tick.state, bridge).broke_at != kNever) return load;
  const Fixed slack = deepest_sag(bridge) + 1_fx;
  for_each_load_in(tick, bridge.street, grown(bridge.area, {slack, slack}), [&](const Load& rider) {
    if (rider.ground != bridge.id) return;
    if (const auto feet = tick.world.seen_from(bridge.street, rider.place)) {
      add_rider(load, bridge, feet->x, tuning::kRiderWeight * rider.weight);
    }
  });
  return load;
}

Fixed height_at(const Rope& rope, Fixed x) {
  for (std::size_t i = 0; i < rope.segments; ++i) {
    const Vec2 from = rope.joints[i];
    const Vec2 to = rope.joints[i + 1];
    if (x <= from.x) return from.y;
    if (x < to.x) return lerp(from.y, to.y, (x - from.x) / (to.x - from.x));
  }
  return rope.joints[rope.segments].y;
}

}  // namespace

std::optional<Place> planks_over(const TickContext& tick, Place place, Fixed width) {
  constexpr Fixed kClearance = 0.05_fx;
  std::optional<Place> planks;
  const Box soles = box_on(place.position, {width, {}});
  for_each_near(
      tick.world, ObjectClass::Bridge, place.street, soles, [&](const Object& bridge, Vec2 shift) {
        const Device device = tick.state.devices.get(bridge.id);
        if (device.broke_at != kNever || bridge_extent(bridge, device, tick.now) < 1_fx) return;
        const Box there = soles - shift;
        if (there.max.x <= bridge.points[0].x || there.min.x >= bridge.points[1].x) return;
        const Rope rope = bridge_rope(bridge, tick.state);
        const Fixed sunk =
            there.max.y - std::min(height_at(rope, there.min.x), height_at(rope, there.max.x));
        if (sunk > Fixed{} && sunk <= deepest_sag(bridge)) {
          planks = Place{place.street, place.position - Vec2{{}, sunk + kClearance}};
        }
      });
  return planks;
}

void load_bridges(const TickContext& tick) {
  for_each_awake(tick.world, tick.state, ObjectClass::Bridge, [&](const Object& bridge) {
    if (!may_have_riders(tick.state, bridge) && tick.state.bridge_loads.find(bridge.id) == nullptr)
      return;
    const BridgeLoad wanted = riders_of(tick, bridge);
    BridgeLoad load = tick.state.bridge_loads.get(bridge.id);
    if (load.weights == wanted.weights) return;
    for (std::size_t i = 0; i < load.weights.size(); ++i) {
      const Fixed target = std::min(wanted.weights[i], BridgeLoad::kHeaviest);
      const Fixed step =
          std::clamp(abs(target - load.weights[i]) / 5, 0.004_fx, tuning::kLoadChange);
      load.weights[i] = approach(load.weights[i], target, step);
    }
    if (load.weights == BridgeLoad{}.weights) {
      tick.state.bridge_loads.erase(bridge.id);
    } else {
      tick.state.bridge_loads[bridge.id] = load;
    }
    tick.solids.rehang_bridge(bridge, tick.state);
  });
}

}  // namespace handfast
