#include "common/sim/systems/undoing.hpp"

#include "common/sim/kept.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

void note(State& state, EntityId id, Place place, DeviceSetting setting) {
  const EntityId section = state.progress.checkpoint;
  const Undo last = state.undo.get(id);
  if (last.section == section) return;
  state.undo[id] = {last.section == kNoEntity ? section : last.first_section, section, place.street,
                    place.position, setting};
}

void put_back(const TickContext& tick, const Object& object, Place place, DeviceSetting setting) {
  if (object.kind != ObjectClass::Crate) {
    wake_street(tick, object.street);
    tick.state.devices[object.id] = settled_device(object, setting, tick.now);
    tick.state.sleeping_enemies.erase(object.id);
    return;
  }
  // Both streets wake, for the sake of the plate that it leaves and the one that it may land on.
  wake_street(tick, locate(tick.world, tick.state, object).street);
  wake_street(tick, place.street);
  tick.state.crates[object.id] = {
      .body = {.street = place.street, .position = place.position, .ground = kTerrainEntity},
      .woke_at = tick.now};
}

}  // namespace

void note_device(const TickContext& tick, const Object& object) {
  if (is_for_good(object) || !is_kept(tick.world, object)) return;
  note(tick.state, object.id, {}, setting_of(object, tick.state.devices.get(object.id), tick.now));
}

void note_moving_crates(const TickContext& tick) {
  for (const auto& [id, crate] : tick.state.crates) {
    const Body& body = crate.body;
    const bool moves = body.velocity.x != Fixed{} || !body.on_ground() ||
                       tick.solids.motion_of(body.ground) != Vec2{} ||
                       tick.state.crates.get(body.ground).body.velocity.x != Fixed{};
    if (moves && tick.world.object(id).flag(Property::Global))
      note(tick.state, id, body.place(), {});
  }
}

void undo_section(const TickContext& tick) {
  const EntityId section = tick.state.progress.checkpoint;
  const SharedTable<Undo> noted = tick.state.undo;
  for (const auto& [id, undo] : noted) {
    const Object& object = tick.world.object(id);
    if (undo.first_section == section) {
      put_back(tick, object, object.place(), {});
      tick.state.undo.erase(id);
    } else if (undo.section == section && undo.street < tick.world.streets().size()) {
      put_back(tick, object, {undo.street, undo.position}, undo.setting);
    }
  }
}

}  // namespace handfast
