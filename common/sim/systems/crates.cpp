#include "common/sim/systems/crates.hpp"

#include <algorithm>
#include <utility>

#include "common/sim/prop_shapes.hpp"
#include "common/sim/stack_list.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/placing.hpp"
#include "common/sim/systems/riding.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/systems/weights.hpp"

namespace handfast {
namespace {

// A crate shoves a runner who is in its way, but not into a wall.
Fixed room_to_shove(const TickContext& tick, const Object& object, const Body& body) {
  Fixed distance = body.velocity.x;
  const Box box = crate_box(object, body);
  for (const Runner* runner : tick.runners()) {
    const auto feet = tick.world.seen_from(body.street, runner->body.place());
    if (!feet || distance == Fixed{} || runner->body.ground == object.id) continue;
    const Box there = box_on(*feet, tuning::kRunnerSize);
    if (overlaps(box, there) || !overlaps(box + Vec2{distance, {}}, there)) continue;
    const Fixed gap = distance > Fixed{} ? there.min.x - box.max.x : there.max.x - box.min.x;
    Body shoved = runner->body;
    Mover{tick.solids, shoved}.walk(distance - gap);
    distance = gap + shoved.position.x - runner->body.position.x;
  }
  return distance;
}

void send_home(const TickContext& tick, const Object& object) {
  put_crate(tick, object, object.place());
  tick.emit(object.id, tick.state.crates[object.id].events, EventKind::CrateRecalled,
            object.place());
}

void move_crate(const TickContext& tick, EntityId id, Crate& crate) {
  const Object& object = tick.world.object(id);
  const Build build = build_of(object);
  Body& body = crate.body;
  const Body before = body;
  if (!ride_out(tick.solids, body, build, body.ground) && !burst_out(tick, body, build)) {
    send_home(tick, object);
    return;
  }
  body.velocity.x = room_to_shove(tick, object, body);
  Mover{tick.solids, body, build}.move();
  if (body.on_ground() && !before.on_ground()) {
    tick.emit(id, crate.events, EventKind::CrateLanded, body.place());
  }
  tick.solids.move_crate(id, body, body.position - before.position);
}

}  // namespace

Build build_of(const Object& crate) {
  return {crate.area.size(), tuning::kCrateStep, tuning::kCrateSteepest, {}, {.self = crate.id}};
}

void move_crates(const TickContext& tick) {
  // Landing changes a crate's level, so note them all before any moves.
  StackList<std::pair<int, EntityId>, kUsualCrates> order;
  for (const auto& [id, crate] : tick.state.crates) {
    order.add() = {load_of(tick, crate.body, {}, 0).crates_beneath, id};
  }
  std::ranges::sort(order);
  for (const auto& [level, id] : order) move_crate(tick, id, tick.state.crates[id]);
}

void recall_crates(const TickContext& tick) {
  if (tick.state.crates.size() == 0) return;
  const auto is_news = [&](const auto& row) { return row.value.since == tick.now; };
  const bool has_news = std::ranges::any_of(tick.state.devices, is_news);
  const auto is_due = [&](const auto& row) {
    return has_fallen_out(tick.world, row.value.body) ||
           (has_news && has_just_come_on(tick, tick.world.object(row.id), Property::WiredTo));
  };
  // Searched afresh each time, since waking a crate's home changes the table.
  for (EntityId last = kNoEntity;;) {
    const auto due = std::ranges::find_if(
        tick.state.crates, [&](const auto& row) { return row.id > last && is_due(row); });
    if (due == tick.state.crates.end()) return;
    last = due->id;
    send_home(tick, tick.world.object(last));
  }
}

void put_crate(const TickContext& tick, const Object& crate, Place place) {
  wake_street(tick, place.street);
  Body body{.street = place.street, .position = place.position};
  // Its old place and its old riders no longer count.
  if (const Crate* parked = tick.state.parked.find(crate.id)) tick.state.crates[crate.id] = *parked;
  tick.state.parked.erase(crate.id);
  tick.state.crates[crate.id].body = body;
  tick.state.crates[crate.id].woke_at = tick.now;
  for (auto& row : tick.state.crates) {
    if (row.value.body.ground == crate.id) row.value.body.ground = kNoEntity;
  }
  tick.solids.gather(tick.state);
  find_room(tick, body, build_of(crate));
  tick.state.crates[crate.id].body = body;
  tick.solids.move_crate(crate.id, body, {});
}

}  // namespace handfast
