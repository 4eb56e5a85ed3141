#include "common/sim/systems/streets.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/level/breeds.hpp"
#include "common/sim/kept.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/stack_list.hpp"
#include "common/sim/systems/flags.hpp"
#include "common/sim/systems/resetting.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

// Waking a street changes the tables, so streets are listed first.
class StreetList {
 public:
  void add(StreetId street) {
    if (!has(street)) streets_.add() = street;
  }
  [[nodiscard]] bool has(StreetId street) const {
    return std::ranges::find(streets_, street) != streets_.end();
  }
  [[nodiscard]] auto begin() const { return streets_.begin(); }
  [[nodiscard]] auto end() const { return streets_.end(); }

 private:
  StackList<StreetId, 64> streets_;
};

StreetId street_of(EntityId id) { return static_cast<StreetId>(id - kFirstStreetEntity); }

void attend(const World& world, Place place, StreetList& attended) {
  attended.add(place.street);
  world.street(place.street)
      .for_each_way_out(place.position.x, tuning::kWakeDistance,
                        [&](StreetId next) { attended.add(next); });
}

bool is_laden_as_placed(const World& world, const Object& plate) {
  return std::ranges::any_of(world.street(plate.street).objects, [&](const Object& object) {
    return object.kind == ObjectClass::Crate && overlaps(object.area, plate.area);
  });
}

// A sleeping street has no crates out, so its plate would read as off.
void attend_laden_plates(const World& world, StreetId street, StreetList& attended) {
  const Street& here = world.street(street);
  for (const std::uint16_t number : here.index.wired()) {
    for (const Wire& wire : here.objects[number].wires) {
      const bool is_here =
          wire.source >= here.objects.front().id && wire.source <= here.objects.back().id;
      if (is_here) continue;
      const Object& source = world.object(wire.source);
      if (source.kind == ObjectClass::Plate && !attended.has(source.street) &&
          is_laden_as_placed(world, source)) {
        attended.add(source.street);
      }
    }
  }
}

bool is_counting(const State& state, const Object& object, const Device& device) {
  if (object.kind == ObjectClass::Line) return !device.on && device.run != kNever;
  if (!device.on) return false;
  if (object.kind == ObjectClass::Timer) return device.run != kNever;
  return is_timed_target(object) && !is_held_by_flag(state, object);
}

// Grown stone always crumbles.
bool is_bound_to_fall(const Body& body) { return !body.on_ground() || is_spawned(body.ground); }

void attend_busy_objects(const TickContext& tick, StreetList& attended) {
  for (const auto& [id, device] : tick.state.devices) {
    if (!device.on && device.run == kNever) continue;
    const Object& object = tick.world.object(id);
    if (is_counting(tick.state, object, device)) attended.add(object.street);
  }
  for (const auto& [id, figure] : tick.state.figures) {
    if (figure.phase != FigurePhase::Waiting) attended.add(tick.world.object(id).street);
  }
  for (const auto& [id, crate] : tick.state.crates) {
    const bool is_restless = crate.body.velocity != Vec2{} || is_bound_to_fall(crate.body);
    if (is_restless && tick.world.object(id).flag(Property::Global)) {
      attend(tick.world, crate.body.place(), attended);
    }
  }
  for (const auto& [id, enemy] : tick.state.enemies) {
    const Object& object = tick.world.object(id);
    if (object.flag(Property::Global) && breed_of(object).gait != Gait::Hovers &&
        is_bound_to_fall(enemy.body)) {
      attend(tick.world, enemy.body.place(), attended);
    }
  }
}

bool is_drowsy(const TickContext& tick, StreetId street) {
  const Tick deserted_at = tick.state.awake.get(kFirstStreetEntity + street).deserted_at;
  return deserted_at != kNever && !within(tuning::kSleepTicks, deserted_at, tick.now);
}

// A stack of crates can straddle a seam.
bool holds_up_a_neighbour(const TickContext& tick, StreetId street) {
  return std::ranges::any_of(tick.state.crates, [&](const auto& row) {
    const Body& body = row.value.body;
    const Object* ground = tick.world.find_object(body.ground);
    return ground != nullptr && body.street != street && !is_drowsy(tick, body.street) &&
           locate(tick.world, tick.state, *ground).street == street;
  });
}

void put_to_sleep(const TickContext& tick, StreetId street) {
  empty_street(tick, street);
  tick.state.awake.erase(kFirstStreetEntity + street);
}

// The rows that belong to awake streets. A street's objects are numbered in a run.
std::size_t count_awake_devices(const TickContext& tick) {
  const Table<Device>& devices = tick.state.devices.awake;
  constexpr auto kId = &Table<Device>::Row::id;
  std::ptrdiff_t count = 0;
  for_each_awake_street(tick.world, tick.state, [&](const Street& street) {
    if (street.objects.empty()) return;
    count += std::ranges::upper_bound(devices, street.objects.back().id, {}, kId) -
             std::ranges::lower_bound(devices, street.objects.front().id, {}, kId);
  });
  return static_cast<std::size_t>(count);
}

// Besides those of a street that has just gone to sleep, there may be a flag or a checkpoint that
// was set from afar.
void shelve_sleeping_devices(const TickContext& tick) {
  KeptTable<Device>& devices = tick.state.devices;
  if (count_awake_devices(tick) == devices.awake.size()) return;
  const auto sleeps = [&](const auto& row) {
    return !tick.state.is_awake(tick.world.object(row.id).street);
  };
  for (const auto& row : devices.awake) {
    if (sleeps(row)) devices.asleep[row.id] = row.value;
  }
  devices.awake.erase_if(sleeps);
}

// Anything else finds out by reading its wires when its street wakes.
bool must_hear(const State& state, const Object& listener, const Device& source) {
  if (is_for_good(listener)) return !state.devices.get(listener.id).on;
  if (listener.kind == ObjectClass::Crate) {
    return source.on &&
           (state.parked.find(listener.id) != nullptr || state.crates.find(listener.id) != nullptr);
  }
  if (listener.kind == ObjectClass::Timer || listener.flag(Property::Global)) return true;
  // Other wires may start at a switch that a flag holds, and a prop may be about to raise one.
  const bool has_flag = std::ranges::count(listener.wires, Property::Raises, &Wire::port) > 0;
  return has_flag && (spec_of(listener.kind).is_switch || !is_held_by_flag(state, listener));
}

}  // namespace

bool has_fallen_out(const World& world, const Body& body) {
  return body.position.y > world.street(body.street).size.y + tuning::kFallDepth;
}

void wake_street(const TickContext& tick, StreetId street) {
  if (tick.state.is_awake(street) || tick.solids.is_spent()) return;
  tick.state.awake[kFirstStreetEntity + street].woke_at = tick.now;
  tick.solids.spend_on_what_is_awake(tick.state);
  fill_street(tick, street);
}

void wake_and_sleep(const TickContext& tick) {
  StreetList near_runners;
  for (const Runner* runner : tick.runners())
    attend(tick.world, runner->body.place(), near_runners);
  StreetList attended;
  for (const StreetId street : near_runners) {
    attended.add(street);
    attend_laden_plates(tick.world, street, attended);
  }
  attend_busy_objects(tick, attended);
  for (const StreetId street : attended) wake_street(tick, street);

  for (auto& [id, awake] : tick.state.awake) {
    if (attended.has(street_of(id))) {
      awake.deserted_at = kNever;
    } else if (awake.deserted_at == kNever) {
      awake.deserted_at = tick.now;
    }
  }
  StreetList sleepy;
  for (const auto& row : tick.state.awake) {
    const StreetId street = street_of(row.id);
    if (is_drowsy(tick, street) && !holds_up_a_neighbour(tick, street)) sleepy.add(street);
  }
  for (const StreetId street : sleepy) put_to_sleep(tick, street);
  shelve_sleeping_devices(tick);
}

void wake_listeners(const TickContext& tick) {
  StreetList called;
  for (const auto& [id, device] : tick.state.devices) {
    if (device.since != tick.now) continue;
    tick.solids.spend(16 * tick.world.object(id).listeners.size());
    for (const EntityId listener_id : tick.world.object(id).listeners) {
      const Object& listener = tick.world.object(listener_id);
      if (must_hear(tick.state, listener, device)) {
        called.add(locate(tick.world, tick.state, listener).street);
      }
    }
  }
  for (const StreetId street : called) wake_street(tick, street);
}

std::vector<StreetId> put_all_to_sleep(const TickContext& tick) {
  constexpr Fixed kAboveEverything = -4000_fx;
  for (Runner* runner : tick.runners()) runner->body.position.y = kAboveEverything;

  std::vector<StreetId> streets;
  // Forgetting a switch may wake a timer's street, but each is forgotten only once.
  while (tick.state.awake.size() > 0) {
    streets.push_back(street_of(tick.state.awake.begin()->id));
    put_to_sleep(tick, streets.back());
  }
  shelve_sleeping_devices(tick);
  empty_room(tick);
  tick.solids.gather(tick.state);
  return streets;
}

}  // namespace handfast
