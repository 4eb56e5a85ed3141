#include "common/sim/systems/streets.hpp"

#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

void cross_seam(const World& world, Body& body) {
  const Street& street = world.street(body.street);
  const bool is_before = body.position.x < Fixed{};
  if (!is_before && body.position.x < street.size.x) return;
  if (const auto& seam = is_before ? street.at_start : street.at_end) {
    body.street = seam->to;
    body.position += seam->shift;
  }
}

// Calls visit(street) for each street that must be awake.
void for_each_attended(const TickContext& tick, auto&& visit) {
  const auto attend = [&](Place place) {
    const Street& street = tick.world.street(place.street);
    visit(place.street);
    if (street.at_start && place.position.x < tuning::kWakeDistance) visit(street.at_start->to);
    if (street.at_end && place.position.x > street.size.x - tuning::kWakeDistance) {
      visit(street.at_end->to);
    }
  };
  for (const Runner* runner : tick.runners()) attend(runner->body.place());
  // By index, since waking a street adds rows.
  for (std::size_t i = 0; i < tick.state.devices.awake.size(); ++i) {
    const auto& [id, device] = *(tick.state.devices.begin() + static_cast<std::ptrdiff_t>(i));
    const Object& object = tick.world.object(id);
    const bool is_counting = object.kind == ObjectClass::Timer && device.on && device.run != kNever;
    if (is_counting) visit(object.street);
  }

  for (std::size_t i = 0; i < tick.state.crates.size(); ++i) {
    const auto& [id, crate] = *(tick.state.crates.begin() + static_cast<std::ptrdiff_t>(i));
    const bool is_moving = crate.body.velocity != Vec2{} || !crate.body.on_ground();
    if (is_moving && tick.world.object(id).flag(Property::Global)) attend(crate.body.place());
  }
}

void put_to_sleep(const TickContext& tick, StreetId street) {
  State& state = tick.state;
  const auto is_here = [&](const auto& row) { return row.value.body.street == street; };
  const auto is_local = [&](EntityId id) { return !tick.world.object(id).flag(Property::Global); };
  // A local crate that was pushed here from a street that is still awake goes back to it.
  for (const auto& row : state.crates) {
    const Object& crate = tick.world.object(row.id);
    if (is_here(row) && is_local(row.id) && crate.street != street &&
        state.is_awake(crate.street)) {
      put_crate(tick, crate, crate.place());
    }
  }
  state.crates.erase_if([&](const auto& row) { return is_here(row) && is_local(row.id); });

  for (const Object& object : tick.world.street(street).objects) {
    const bool stays_pressed = object.kind == ObjectClass::Plate && is_plate_pressed(tick, object);
    // What a global crate rests on must be there for it when the street wakes.
    const bool bears_crate = std::ranges::any_of(
        state.crates, [&](const auto& row) { return row.value.body.ground == object.id; });
    if (bears_crate && object.kind == ObjectClass::Platform) halt_platform(tick, object);
    if (bears_crate) continue;
    if (is_local(object.id) && !stays_pressed) state.devices.erase(object.id);
    state.bridge_loads.erase(object.id);
  }

  for (const auto& row : state.crates) {
    if (is_here(row)) state.parked[row.id] = row.value;
  }
  state.crates.erase_if(is_here);
  state.awake.erase(kFirstStreetEntity + street);
}

}  // namespace

void cross_seams(const TickContext& tick) {
  for (Runner* runner : tick.runners()) cross_seam(tick.world, runner->body);
  for (auto& row : tick.state.crates) cross_seam(tick.world, row.value.body);
}

bool has_fallen_out(const World& world, const Body& body) {
  return body.position.y > world.street(body.street).size.y + tuning::kFallDepth;
}

void wake_street(const TickContext& tick, StreetId street) {
  State& state = tick.state;
  if (state.is_awake(street)) return;
  state.awake[kFirstStreetEntity + street].woke_at = tick.now;
  for (const Object& object : tick.world.street(street).objects) settle_device(tick, object);
  tick.solids.gather(state);

  const auto is_here = [&](const auto& row) { return row.value.body.street == street; };
  for (auto row = std::ranges::find_if(state.parked, is_here); row != state.parked.end();
       row = std::ranges::find_if(state.parked, is_here)) {
    put_crate(tick, tick.world.object(row->id), row->value.body.place());
  }
  for (const Object& object : tick.world.street(street).objects) {
    if (object.kind == ObjectClass::Crate && state.crates.find(object.id) == nullptr &&
        state.parked.find(object.id) == nullptr) {
      put_crate(tick, object, object.place());
    }
  }
}

void wake_and_sleep(const TickContext& tick) {
  for_each_attended(tick, [&](StreetId street) { wake_street(tick, street); });

  std::optional<StreetId> sleepy;
  for (auto& [id, awake] : tick.state.awake) {
    const auto street = static_cast<StreetId>(id - kFirstStreetEntity);
    bool is_attended = false;
    for_each_attended(tick, [&](StreetId each) { is_attended = is_attended || each == street; });
    if (is_attended) {
      awake.deserted_at = kNever;
    } else if (awake.deserted_at == kNever) {
      awake.deserted_at = tick.now;
    } else if (!within(tuning::kSleepTicks, awake.deserted_at, tick.now)) {
      sleepy = street;
    }
  }
  // One a tick, since it changes the table.
  if (sleepy) put_to_sleep(tick, *sleepy);
}

}  // namespace handfast
