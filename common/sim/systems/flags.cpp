#include "common/sim/systems/flags.hpp"

#include <algorithm>

#include <cstdint>
#include "common/sim/awake_devices.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/devices.hpp"

namespace handfast {
namespace {

bool is_solved(const State& state, const Object& object) {
  const Device device = awake_device(state, object);
  return solved_setting(object).broken ? device.broke_at != kNever : device.on;
}

void update_keeper(const TickContext& tick, const Object& object) {
  if (is_solved(tick.state, object)) {
    for (const Wire& wire : object.wires) {
      if (wire.port == Property::Raises) switch_to(tick, tick.world.object(wire.source), true);
    }
  } else if (is_held_by_flag(tick.state, object)) {
    if (solved_setting(object).broken) {
      snap(tick, object);
    } else {
      switch_to(tick, object, true);
    }
  }
}

}  // namespace

bool is_held_by_flag(const State& state, const Object& object) {
  return std::ranges::any_of(object.wires, [&](const Wire& wire) {
    return wire.port == Property::Raises && state.devices.get(wire.source).on;
  });
}

DeviceSetting solved_setting(const Object& object) {
  const bool breaks =
      object.kind == ObjectClass::Tree || (object.kind == ObjectClass::Bridge && !is_wired(object));
  return {.on = !breaks, .broken = breaks};
}

void update_flags(const TickContext& tick) {
  for_each_awake_street(tick.world, tick.state, [&](const Street& street) {
    for (const std::uint16_t number : street.index.wired()) {
      const Object& object = street.objects[number];
      if (object.kind == ObjectClass::Flag) {
        if (!awake_device(tick.state, object).on && is_powered(tick.state, object))
          switch_to(tick, object, true);
      } else if (std::ranges::count(object.wires, Property::Raises, &Wire::port) > 0) {
        update_keeper(tick, object);
      }
    }
  });
}

}  // namespace handfast
