#include "common/sim/kept.hpp"

#include <algorithm>

#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/flags.hpp"
#include "common/sim/systems/weights.hpp"

namespace handfast {
namespace {

// The others are on only while something keeps them so. There is no default, so that the compiler
// asks this of each new class.
bool stays_as_left(const Object& object) {
  switch (object.kind) {
    case ObjectClass::Plate:
    case ObjectClass::Winch:
    case ObjectClass::Timer:
    case ObjectClass::Hint:
    case ObjectClass::LightLedge: return false;
    case ObjectClass::Trigger: return object.flag(Property::Once);
    case ObjectClass::Target: return !is_timed_target(object);
    case ObjectClass::Checkpoint:
    case ObjectClass::Marker:
    case ObjectClass::Lamp:
    case ObjectClass::Crate:
    case ObjectClass::Blocker:
    case ObjectClass::Barricade:
    case ObjectClass::Hazard:
    case ObjectClass::Ladder:
    case ObjectClass::Post:
    case ObjectClass::Platform:
    case ObjectClass::Door:
    case ObjectClass::Lever:
    case ObjectClass::Tree:
    case ObjectClass::Bridge:
    case ObjectClass::Alley:
    case ObjectClass::Gate:
    case ObjectClass::Drop:
    case ObjectClass::Flag:
    case ObjectClass::Masonry:
    case ObjectClass::Thicket:
    case ObjectClass::DamageEffect:
    case ObjectClass::Enemy:
    case ObjectClass::Ally:
    case ObjectClass::Dark:
    case ObjectClass::Lantern:
    case ObjectClass::District:
    case ObjectClass::Line:
    case ObjectClass::Keepsake:
    case ObjectClass::Figure:
    case ObjectClass::Ending:
    case ObjectClass::Section:
    case ObjectClass::ShiftingWall:
    case ObjectClass::LanternStand:
    case ObjectClass::Kerb:
    case ObjectClass::Siding: break;
  }
  return true;
}

// A crate only listens for a pulse, and a flag remembers for itself.
bool follows_for_good(const Object& listener) {
  return listener.flag(Property::Global) && listener.kind != ObjectClass::Crate &&
         !is_for_good(listener);
}

bool drives_something_global(const World& world, const Object& source) {
  const auto is_global = [&](EntityId id) { return follows_for_good(world.object(id)); };
  return std::ranges::any_of(source.listeners, [&](EntityId id) {
    const Object& listener = world.object(id);
    return is_global(id) || (listener.kind == ObjectClass::Timer &&
                             std::ranges::any_of(listener.listeners, is_global));
  });
}

}  // namespace

bool is_timed_target(const Object& object) {
  return object.kind == ObjectClass::Target && object.ticks(Property::Seconds) > 0;
}

bool is_for_good(const Object& object) {
  return object.kind == ObjectClass::Flag || object.kind == ObjectClass::Line ||
         object.kind == ObjectClass::Keepsake;
}

bool is_kept(const World& world, const Object& object) {
  if (is_for_good(object) || object.kind == ObjectClass::Checkpoint) return true;
  return stays_as_left(object) &&
         (object.flag(Property::Global) || drives_something_global(world, object));
}

bool is_remembered(const World& world, const State& state, const Object& object) {
  if (is_kept(world, object) || bears_global_crate(world, state, object)) return true;
  if (spec_of(object.kind).is_switch && is_held_by_flag(state, object)) return true;
  if (object.kind == ObjectClass::Plate) return is_pressed_by_global_crates(world, state, object);
  return object.kind == ObjectClass::Timer && is_powered(state, object);
}

bool is_pressed_by_global_crates(const World& world, const State& state, const Object& plate) {
  int weight = 0;
  for (const auto& [id, crate] : state.crates) {
    const Object& object = world.object(id);
    if (!object.flag(Property::Global)) continue;
    weight += weight_on(world, plate, load_of(world, state, object, crate.body));
  }
  return weight >= plate.whole(Property::Weight);
}

bool bears_global_crate(const World& world, const State& state, const Object& prop) {
  return std::ranges::any_of(state.crates, [&](const auto& row) {
    return row.value.body.ground == prop.id && world.object(row.id).flag(Property::Global);
  });
}

bool is_unlocked(const State& state, EntityId checkpoint) {
  return checkpoint == state.progress.checkpoint || state.devices.get(checkpoint).on;
}

DeviceSetting setting_of(const Object& object, const Device& device, Tick now) {
  constexpr auto kLongest = static_cast<Ticks>(kAnyTick.most);
  const Ticks run = object.kind == ObjectClass::Platform ? travelled(object, device, now) : 0;
  return {device.on, device.broke_at != kNever, std::min(run, kLongest), device.diverted};
}

Device settled_device(const Object& object, DeviceSetting setting, Tick now) {
  Device device{.on = setting.on,
                .since = setting.on ? kLongAgo : kNever,
                .broke_at = setting.broken ? kLongAgo : kNever};
  if (object.kind == ObjectClass::Platform) {
    device.since = now;
    device.run = setting.run;
    device.diverted = setting.diverted;
  } else if (follows_its_wires(object) && setting.on) {
    device.run = travel_time(object);
  }
  return device;
}

}  // namespace handfast
