#include "common/sim/systems/devices.hpp"

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/kept.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/flags.hpp"
#include "common/sim/systems/pushing.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/systems/weights.hpp"
#include "common/sim/tuning/story.hpp"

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

// Switches each awake object of a class to is_on(object).
void switch_each(const TickContext& tick, ObjectClass kind, auto&& is_on) {
  for_each_awake_device(tick, kind, [&](const Object& object, const Device& device) {
    if (is_on(object) != device.on) switch_to(tick, object, !device.on);
  });
}

bool is_jammed(const TickContext& tick, const Object& winch) {
  const auto drum = crate_stop_box(winch);
  if (!drum) return false;
  bool jammed = false;
  tick.solids.for_each_piece(winch.street, grown(*drum, {tuning::kJamReach, {}}),
                             [&](const Piece& piece, Vec2) { jammed = jammed || piece.is_crate; });
  return jammed;
}

bool is_wound(const TickContext& tick, const Object& winch) {
  const auto holds = [&](const Runner* runner) {
    return runner->motion == Motion::Winding && runner->holding == winch.id;
  };
  return std::ranges::any_of(tick.runners(), holds) || is_jammed(tick, winch);
}

// A timer keeps the tick on which its wires went off in Device::run.
void update_timer(const TickContext& tick, const Object& timer) {
  const Device device = awake_device(tick.state, timer);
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
  const Device before = awake_device(tick.state, bridge);
  if (is_powered(tick.state, bridge) != before.on) switch_to(tick, bridge, !before.on);
  const Tick cut_at = before.broke_at;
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

void update_tree(const TickContext& tick, const Object& tree) {
  if (awake_device(tick.state, tree).broke_at != kNever) return;
  if (push_on(tick, tree.id) * side_of(tree) >= 2 || is_powered(tick.state, tree)) snap(tick, tree);
}

// A switch that the pair had not worked before. Words alone get them no further.
bool is_progress(const Object& object, const Device& before) {
  return spec_of(object.kind).is_switch && object.kind != ObjectClass::Line && !before.on &&
         before.since == kNever;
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

bool is_armed(const State& state, const Object& object) {
  return !is_wired(object) || is_powered(state, object);
}

void switch_to(const TickContext& tick, const Object& object, bool on) {
  const Device before = tick.state.devices.get(object.id);
  if (before.on == on || (!on && is_held_by_flag(tick.state, object))) return;
  note_device(tick, object);
  Device& device = tick.state.devices[object.id];
  if (object.kind == ObjectClass::Platform || follows_its_wires(object)) {
    device.run = travelled(object, before, tick.now);
  }
  if (is_progress(object, before)) tick.state.story.advanced_at = tick.now;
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
  const auto powered = [&](const Object& object) { return is_powered(tick.state, object); };
  // With no wires, a mover sets off when its street wakes, with whatever was placed on it.
  const auto armed = [&](const Object& object) { return is_armed(tick.state, object); };

  pull_levers(tick);
  switch_each(tick, ObjectClass::Plate,
              [&](const Object& plate) { return is_plate_pressed(tick, plate); });
  switch_each(tick, ObjectClass::Winch, [&](const Object& winch) { return is_wound(tick, winch); });
  wake_listeners(tick);
  update_each(tick, ObjectClass::Timer, update_timer);
  wake_listeners(tick);
  update_flags(tick);
  wake_listeners(tick);
  switch_each(tick, ObjectClass::Door, powered);
  switch_each(tick, ObjectClass::Platform, armed);
  switch_each(tick, ObjectClass::ShiftingWall, armed);
  update_each(tick, ObjectClass::Bridge, update_bridge);
  update_each(tick, ObjectClass::Tree, update_tree);
}

void settle_device(const TickContext& tick, const Object& object) {
  if (object.wires.empty()) return;
  const Device device = tick.state.devices.get(object.id);
  if (device.since == kNever && device.broke_at == kNever) {
    if (is_held_by_flag(tick.state, object)) {
      tick.state.devices[object.id] = settled_device(object, solved_setting(object), tick.now);
    } else if (follows_its_wires(object) && is_powered(tick.state, object)) {
      note_device(tick, object);
      tick.state.devices[object.id] = settled_device(object, {.on = true}, tick.now);
    }
  }
  if (object.kind == ObjectClass::Bridge) settle_cut(tick, object);
}

bool has_just_come_on(const TickContext& tick, const Object& object, Property port) {
  return std::ranges::any_of(object.wires, [&](const Wire& wire) {
    if (wire.port != port) return false;
    const Device source = tick.state.devices.get(wire.source);
    return source.on && source.since == tick.now;
  });
}

bool is_plate_pressed(const TickContext& tick, const Object& plate) {
  int weight = 0;
  for_each_load_in(tick, plate.street, plate.area,
                   [&](const Load& load) { weight += weight_on(tick.world, plate, load); });
  return weight >= plate.whole(Property::Weight);
}

const Object* object_within_reach(const World& world, const Runner& runner, ObjectClass kind) {
  const Box reach = grown({runner.body.position, runner.body.position},
                          {tuning::kUseReach, tuning::kRunnerSize.y});
  const Object* found = nullptr;
  for_each_near(world, kind, runner.body.street, reach, [&](const Object& object, Vec2 shift) {
    if (found != nullptr) return;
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
