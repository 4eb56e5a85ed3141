#include "common/sim/systems/devices.hpp"

#include <algorithm>

#include "common/sim/kept.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/flags.hpp"
#include "common/sim/systems/pushing.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/systems/weights.hpp"

namespace handfast {
namespace {

// The one test behind both the action and its prompt.
const Object* lever_to_pull(const World& world, const State& state, const Runner& runner,
                            Tick now) {
  // Two runners who pull it at nearly the same moment both mean it to move once.
  constexpr Ticks kSettling = 30;
  const bool is_able = runner.motion == Motion::Free || runner.motion == Motion::Pushing ||
                       runner.motion == Motion::OnLadder;
  const Object* lever = is_able ? object_within_reach(world, runner, ObjectClass::Lever) : nullptr;
  if (lever == nullptr || is_held_by_flag(state, *lever)) return nullptr;
  return within(kSettling, state.devices.get(lever->id).since, now) ? nullptr : lever;
}

void pull_levers(const TickContext& tick) {
  for (const Runner* runner : tick.runners()) {
    if (!tick.controls_of(*runner).presses(Button::Use)) continue;
    if (const Object* lever = lever_to_pull(tick.world, tick.state, *runner, tick.now)) {
      switch_to(tick, *lever, !tick.state.devices.get(lever->id).on);
    }
  }
}

void update_switch(const TickContext& tick, const Object& object) {
  if (object.kind == ObjectClass::Plate) switch_to(tick, object, is_plate_pressed(tick, object));
  if (object.kind != ObjectClass::Winch) return;
  switch_to(tick, object, std::ranges::any_of(tick.runners(), [&](const Runner* runner) {
              return runner->motion == Motion::Winding && runner->holding == object.id;
            }));
}

// A timer keeps the tick on which its wires went off in Device::run.
void update_timer(const TickContext& tick, const Object& timer) {
  if (timer.kind != ObjectClass::Timer) return;
  const Device device = tick.state.devices.get(timer.id);
  if (is_powered(tick.state, timer) || is_held_by_flag(tick.state, timer)) {
    switch_to(tick, timer, true);
    tick.state.devices[timer.id].run = kNever;
  } else if (device.on && device.run == kNever) {
    tick.state.devices[timer.id].run = tick.now;
  } else if (!within(timer.ticks(Property::Seconds), device.run, tick.now)) {
    switch_to(tick, timer, false);
  }
}

void update_bridge(const TickContext& tick, const Object& bridge) {
  switch_to(tick, bridge, is_powered(tick.state, bridge));
  const Tick cut_at = tick.state.devices.get(bridge.id).broke_at;
  const Ticks regrowth = bridge.ticks(Property::Seconds);
  if (cut_at == kNever) {
    if (has_just_come_on(tick, bridge, Property::CutBy)) snap(tick, bridge);
  } else if (regrowth > 0 && !within(regrowth, cut_at, tick.now) &&
             (is_wired(bridge) || !is_held_by_flag(tick.state, bridge))) {
    tick.state.devices[bridge.id].broke_at = kNever;
  }
}

// When a switch that cuts it last did so, as far as the switch remembers. One that never resets
// counts only while it is on, or else the bridge would never reset either.
Tick last_cut(const TickContext& tick, const Object& bridge) {
  Tick last = kNever;
  for (const Wire& wire : bridge.wires) {
    if (wire.port != Property::CutBy) continue;
    const Device source = tick.state.devices.get(wire.source);
    if (source.on || !is_kept(tick.world, tick.world.object(wire.source))) {
      last = std::max(last, source.since);
    }
  }
  return last;
}

void settle_cut(const TickContext& tick, const Object& bridge) {
  if (is_kept(tick.world, bridge)) return;  // it is woken to hear the pulse
  const Tick cut_at = last_cut(tick, bridge);
  const Ticks regrowth = bridge.ticks(Property::Seconds);
  if (cut_at == kNever || (regrowth > 0 && !within(regrowth, cut_at, tick.now))) return;
  tick.state.devices[bridge.id].broke_at = cut_at;
}

void update_driven(const TickContext& tick, const Object& object) {
  if (object.kind == ObjectClass::Door || object.kind == ObjectClass::Platform) {
    // A platform with no wires sets off when its street wakes, with whatever was placed on it.
    const bool runs_free = object.kind == ObjectClass::Platform && !is_wired(object);
    switch_to(tick, object, runs_free || is_powered(tick.state, object));
  } else if (object.kind == ObjectClass::Bridge) {
    update_bridge(tick, object);
  } else if (object.kind == ObjectClass::Tree &&
             tick.state.devices.get(object.id).broke_at == kNever &&
             (push_on(tick, object.id) * side_of(object) >= 2 || is_powered(tick.state, object))) {
    snap(tick, object);
  }
}

}  // namespace

bool is_powered(const State& state, const Object& object) {
  int wires = 0;
  int live = 0;
  for (const Wire& wire : object.wires) {
    if (wire.port != Property::WiredTo) continue;
    ++wires;
    if (state.devices.get(wire.source).on) ++live;
  }
  const bool is_on = live > 0 && (live == wires || !object.flag(Property::NeedsAll));
  return is_on != object.flag(Property::Inverted);
}

void switch_to(const TickContext& tick, const Object& object, bool on) {
  const Device before = tick.state.devices.get(object.id);
  if (before.on == on || (!on && is_held_by_flag(tick.state, object))) return;
  note_device(tick, object);
  Device& device = tick.state.devices[object.id];
  if (!spec_of(object.kind).is_switch) device.run = travelled(object, before, tick.now);
  device.on = on;
  device.since = tick.now;
  tick.emit(object.id, device.events, on ? EventKind::SwitchedOn : EventKind::SwitchedOff,
            object.place());
}

void snap(const TickContext& tick, const Object& object) {
  note_device(tick, object);
  Device& device = tick.state.devices[object.id];
  device.broke_at = tick.now;
  tick.emit(object.id, device.events, EventKind::Broke, object.place());
}

void update_devices(const TickContext& tick) {
  pull_levers(tick);
  const auto update_all = [&](auto&& update) {
    for_each_awake_object(tick.world, tick.state, [&](const Object& each) { update(tick, each); });
  };
  update_all(update_switch);
  wake_listeners(tick);
  update_all(update_timer);
  wake_listeners(tick);
  update_flags(tick);
  wake_listeners(tick);
  update_all(update_driven);
}

void settle_device(const TickContext& tick, const Object& object) {
  if (object.wires.empty()) return;
  const Device device = tick.state.devices.get(object.id);
  if (device.since == kNever && device.broke_at == kNever) {
    const bool travels = object.kind == ObjectClass::Door || object.kind == ObjectClass::Bridge;
    if (is_held_by_flag(tick.state, object)) {
      tick.state.devices[object.id] = settled_device(object, solved_setting(object), tick.now);
    } else if (travels && is_powered(tick.state, object)) {
      note_device(tick, object);
      tick.state.devices[object.id] = settled_device(object, {.on = true}, tick.now);
    }
  }
  if (object.kind == ObjectClass::Bridge) settle_cut(tick, object);
}

bool has_just_come_on(const TickContext& tick, const Object& object, Property port) {
  return std::ranges::any_of(object.wires, [&](const Wire& wire) {
    const Device source = tick.state.devices.get(wire.source);
    return wire.port == port && source.on && source.since == tick.now;
  });
}

bool is_plate_pressed(const TickContext& tick, const Object& plate) {
  int weight = 0;
  for_each_load(tick, [&](const Load& load) { weight += weight_on(tick.world, plate, load); });
  return weight >= plate.whole(Property::Weight);
}

const Object* object_within_reach(const World& world, const Runner& runner, ObjectClass kind) {
  const Box reach = grown({runner.body.position, runner.body.position},
                          {tuning::kUseReach, tuning::kRunnerSize.y});
  const Object* found = nullptr;
  for_each_object_near(world, runner.body.street, reach, [&](const Object& object, Vec2 shift) {
    if (found != nullptr || object.kind != kind) return;
    const Vec2 foot = object.area.foot() + shift;
    if (touches(reach, {foot, foot})) found = &object;
  });
  return found;
}

void prompt_switches(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts) {
  const Object* found = lever_to_pull(solids.world(), state, runner, state.tick + 1);
  if (found == nullptr && runner.motion != Motion::Winding) {
    found = winch_to_turn(solids.world(), state, runner);
  }
  if (found != nullptr) prompts.push_back({Action::Turn, found->place()});
}

}  // namespace handfast
