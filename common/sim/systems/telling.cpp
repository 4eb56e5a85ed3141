#include "common/sim/systems/telling.hpp"

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/story.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/lookout.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

// A line keeps the tick on which it begins in Device::run, from when it is queued until it is on.
bool is_queued(const Device& line) { return !line.on && line.run != kNever; }

Tick end_of_queue(const TickContext& tick) {
  Tick end = kNever;
  for_each_awake(tick.world, tick.state, ObjectClass::Line, [&](const Object& line) {
    const Device device = tick.state.devices.get(line.id);
    if (device.run != kNever) end = std::max(end, device.run + line_ticks(line) + tuning::kLineGap);
  });
  return end;
}

// A runner whose player is not there would hear nothing.
bool has_a_player_in(const TickContext& tick, const Object& object) {
  return std::ranges::any_of(tick.runners(), [&](const Runner* runner) {
    return runner->presence == Presence::Here &&
           is_within_area(tick.world, *runner, object.street, object.area);
  });
}

bool is_due(const TickContext& tick, const Object& line) {
  return (line.area.size() != Vec2{} && has_a_player_in(tick, line)) ||
         (is_wired(line) && is_powered(tick.state, line));
}

void update_line(const TickContext& tick, const Object& line, const Device& before) {
  if (!is_queued(before) && !is_due(tick, line)) return;

  const Tick begins_at = is_queued(before)
                             ? before.run
                             : std::max(tick.now + line.ticks(Property::Delay), end_of_queue(tick));
  Device& device = tick.state.devices[line.id];
  device.run = begins_at;
  if (begins_at == tick.now) tick.emit(line.id, device.events, EventKind::LineBegan, line.place());
}

bool is_silenced(const State& state, const Object& hint) {
  return !is_armed(state, hint) || std::ranges::any_of(hint.wires, [&](const Wire& wire) {
    return wire.port == Property::Until && state.devices.get(wire.source).on;
  });
}

// A hint keeps the tick on which the pair came to it in Device::run.
void leave_hint(const TickContext& tick, const Object& hint) {
  if (awake_device(tick.state, hint).run == kNever) return;
  switch_to(tick, hint, false);
  Device& device = tick.state.devices[hint.id];
  if (device.left_at == kNever) device.left_at = tick.now;
  if (!within(tuning::kHintForgets, device.left_at, tick.now)) device.run = device.left_at = kNever;
}

void update_hint(const TickContext& tick, const Object& hint) {
  if (!has_a_player_in(tick, hint) || is_silenced(tick.state, hint)) {
    leave_hint(tick, hint);
    return;
  }
  Device& device = tick.state.devices[hint.id];
  device.left_at = kNever;
  if (device.run == kNever) device.run = tick.now;
  const Tick stuck_since = std::max(device.run, tick.state.story.advanced_at);
  switch_to(tick, hint, !within(hint.ticks(Property::Seconds), stuck_since, tick.now));
}

}  // namespace

void finish_lines(const TickContext& tick) {
  for_each_awake_device(tick, ObjectClass::Line, [&](const Object& line, const Device& device) {
    if (is_queued(device) && tick.now >= device.run + line_ticks(line)) switch_to(tick, line, true);
  });
}

void tell_story(const TickContext& tick) {
  Lookout lookout{tick};
  for_each_awake_device(tick, ObjectClass::Line, [&](const Object& line, const Device& device) {
    if (device.on) return;
    if (is_queued(device) || !line.wires.empty() || lookout.sees_anyone_at(line))
      update_line(tick, line, device);
  });
  for_each_awake_device(tick, ObjectClass::Hint, [&](const Object& hint, const Device& device) {
    if (device.run != kNever || lookout.sees_anyone_at(hint)) update_hint(tick, hint);
  });
}

}  // namespace handfast
