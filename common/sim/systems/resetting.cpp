#include "common/sim/systems/resetting.hpp"

#include <algorithm>
#include <tuple>

#include "common/sim/kept.hpp"
#include "common/sim/stack_list.hpp"
#include "common/sim/systems/bridges.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

struct Arrival {
  const Object* crate = nullptr;
  Body body;
  bool was_left = false;  // rather than placed

  // What is global has the first claim on a spot, and a stack is built from the bottom.
  [[nodiscard]] auto order() const {
    return std::tuple{!crate->flag(Property::Global), -body.position.y, crate->id};
  }
};

using Arrivals = StackList<Arrival, kUsualCrates>;

void list_crates(const TickContext& tick, StreetId street, Arrivals& arrivals) {
  for (const auto& [id, crate] : tick.state.parked) {
    if (crate.body.street == street) arrivals.add() = {&tick.world.object(id), crate.body, true};
  }
  for (const Object& object : tick.world.street(street).objects) {
    if (object.kind == ObjectClass::Crate && tick.state.crates.find(object.id) == nullptr &&
        tick.state.parked.find(object.id) == nullptr) {
      arrivals.add() = {&object, {.street = street, .position = object.area.foot()}};
    }
  }
  std::ranges::sort(arrivals, {}, &Arrival::order);
}

void put_out(const TickContext& tick, const Arrival& arrival) {
  const Object& crate = *arrival.crate;
  put_crate(tick, crate, arrival.body.place());
  if (!arrival.was_left) return;
  // A bridge wakes with no load on it, and so higher than the crate left it.
  if (!tick.state.crates[crate.id].body.on_ground()) {
    if (const auto planks = planks_over(tick, arrival.body.place(), crate.area.size().x)) {
      put_crate(tick, crate, *planks);
    }
  }
  tick.state.crates[crate.id].body.velocity = arrival.body.velocity;
}

void drop_local_crates(const TickContext& tick, StreetId street) {
  const auto is_local_here = [&](const auto& row) {
    return row.value.body.street == street && !tick.world.object(row.id).flag(Property::Global);
  };
  // One that was pushed here from a street that is still awake goes back to it.
  for (const auto& row : tick.state.crates) {
    const Object& crate = tick.world.object(row.id);
    if (is_local_here(row) && crate.street != street && tick.state.is_awake(crate.street)) {
      put_crate(tick, crate, crate.place());
    }
  }
  tick.state.crates.erase_if(is_local_here);
}

void park_crates(const TickContext& tick, StreetId street) {
  const auto is_here = [&](const auto& row) { return row.value.body.street == street; };
  for (const auto& row : tick.state.crates) {
    const bool is_as_placed = row.value.body.place() == tick.world.object(row.id).place();
    if (is_here(row) && !is_as_placed) tick.state.parked[row.id] = row.value;
  }
  tick.state.crates.erase_if(is_here);
}

void forget_device(const TickContext& tick, const Object& object) {
  const bool was_on = tick.state.devices.get(object.id).on;
  tick.state.devices.erase(object.id);
  if (!was_on) return;
  // A timer elsewhere has to start counting.
  for (const EntityId id : object.listeners) {
    const Object& listener = tick.world.object(id);
    if (listener.kind == ObjectClass::Timer) wake_street(tick, listener.street);
  }
}

void put_device_away(const TickContext& tick, const Object& object) {
  State& state = tick.state;
  state.bridge_loads.erase(object.id);
  state.figures.erase(object.id);
  if (!is_remembered(tick.world, state, object)) {
    forget_device(tick, object);
  } else if (object.kind == ObjectClass::Plate && !state.devices.get(object.id).on) {
    state.devices[object.id] = settled_device(object, {.on = true}, tick.now);
  } else if (object.kind == ObjectClass::Platform &&
             bears_global_crate(tick.world, state, object)) {
    Device& device = state.devices[object.id];
    DeviceSetting setting = setting_of(object, device, tick.now);
    setting.on = false;
    device = settled_device(object, setting, tick.now);
  }
}

}  // namespace

void fill_street(const TickContext& tick, StreetId street) {
  for (const Object& object : tick.world.street(street).objects) {
    Table<Device>& awake = tick.state.devices.awake;
    if (const Device* kept = tick.state.devices.asleep.find(object.id)) awake[object.id] = *kept;
    tick.state.devices.asleep.erase(object.id);
    settle_device(tick, object);
  }
  tick.solids.gather(tick.state);
  Arrivals arrivals;
  list_crates(tick, street, arrivals);
  for (const Arrival& arrival : arrivals) put_out(tick, arrival);
}

void empty_street(const TickContext& tick, StreetId street) {
  drop_local_crates(tick, street);
  // Timers last, since whether they are remembered depends on their switches.
  for (const bool timers : {false, true}) {
    for (const Object& object : tick.world.street(street).objects) {
      if ((object.kind == ObjectClass::Timer) == timers) put_device_away(tick, object);
    }
  }
  park_crates(tick, street);
}

void end_what_sleeps(const TickContext& tick) {
  tick.state.spawned.end_where([&](StreetId street) { return !tick.state.is_awake(street); });
}

void empty_room(const TickContext& tick) {
  tick.state.spawned.end_where([](StreetId) { return true; });
  reset_enemies(tick);
  tick.state.story.ending = kNoEntity;
  tick.state.story.ended_at = kNever;
}

}  // namespace handfast
