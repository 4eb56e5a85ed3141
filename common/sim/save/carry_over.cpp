// A live reload: a save and its restore, and then what a save leaves out.

#include <optional>
#include <string>
#include <vector>

#include "common/sim/role_name.hpp"
#include "common/sim/save/places.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/placing.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

// In a map that has kept its size, a landmark that has moved was moved by itself.
void drop_needless_landmark(const World& from, const World& to, std::optional<SavedPlace>& place) {
  if (!place) return;
  const auto before = from.find_street(place->street);
  const auto after = to.find_street(place->street);
  if (before && after && from.street(*before).size == to.street(*after).size) {
    place->landmark.clear();
  }
}

class Carrier {
 public:
  Carrier(const World& from, const State& old, const World& to, Restored& room)
      : from_{from}, old_{old}, to_{to}, room_{room}, state_{room.state}, solids_{to, room.state} {
    state_.tick = old.tick;
  }

  void carry() {
    streets_ = put_all_to_sleep(tick_);
    for (const auto& row : old_.awake) {
      const Street& street = from_.street(static_cast<StreetId>(row.id - kFirstStreetEntity));
      if (const auto id = to_.find_street(street.name)) streets_.push_back(*id);
    }
    carry_props();
    for (const StreetId street : streets_) wake_street(tick_, street);

    state_.progress.helped = old_.progress.helped;
    state_.progress.go_at = old_.progress.go_at;
    state_.spawned.counts = old_.spawned.counts;
    state_.link = old_.link;
    carry_story();
    for (Seat seat = 0; seat < kSeats; ++seat)
      carry_runner(old_.runners[seat], state_.runners[seat]);
    wake_and_sleep(tick_);
    carry_enemies();
    muster_enemies(tick_);
  }

 private:
  // The object of that name, if it is still of that class.
  [[nodiscard]] const Object* namesake(EntityId id) const {
    const Object* before = from_.find_object(id);
    const Object* after = before != nullptr ? to_.find_object(before->name) : nullptr;
    return after != nullptr && after->kind == before->kind ? after : nullptr;
  }

  [[nodiscard]] std::optional<Place> carried(Place place) const {
    std::optional<SavedPlace> told = describe(from_, place);
    drop_needless_landmark(from_, to_, told);
    return find_place(to_, *told);
  }

  // The save has brought the times up to now. Figures begin again.
  void carry_story() {
    const auto id_of = [&](EntityId id) {
      return namesake(id) != nullptr ? namesake(id)->id : kNoEntity;
    };
    Story& story = state_.story;
    story = old_.story;
    story.ending = id_of(story.ending);
    const Object* district = namesake(story.district);
    story.district = district != nullptr ? district->district : kNoEntity;
    const bool is_timed = story.district != kNoEntity && story.timed_since != kNever;
    story.timed_since = is_timed ? old_.tick : kNever;
  }

  void carry_props() {
    for (const auto& [id, device] : old_.devices.asleep) {
      // A global platform runs on in its sleep, by the room's clock.
      const Object* object = namesake(id);
      if (object != nullptr && object->kind == ObjectClass::Platform &&
          state_.devices.find(object->id) != nullptr) {
        state_.devices[object->id] = device;
      }
    }
    for (const auto& [id, device] : old_.devices.awake) {
      const Object* object = namesake(id);
      if (object == nullptr || object->kind == ObjectClass::Checkpoint) continue;
      state_.devices[object->id] = device;
      streets_.push_back(object->street);
    }
    for (const auto& [id, load] : old_.bridge_loads) {
      if (const Object* bridge = namesake(id)) state_.bridge_loads[bridge->id] = load;
    }
    for (const auto& [id, crate] : old_.crates) carry_crate(id, crate);
  }

  void carry_crate(EntityId id, Crate crate) {
    // One that nobody has pushed goes where the designer now has it.
    const Place home = from_.object(id).place();
    if (crate.body.street == home.street && crate.body.position.x == home.position.x) return;
    const Object* object = namesake(id);
    const auto place = carried(crate.body.place());
    if (object == nullptr || !place) return;
    crate.body = {place->street, place->position, crate.body.velocity};
    state_.parked[object->id] = crate;
    streets_.push_back(place->street);
  }

  // Local ones begin again, so that the designer sees their edit.
  void carry_enemies() {
    state_.enemies = {};
    state_.sleeping_enemies = {};
    const auto carry_each = [&](const auto& enemies) {
      for (const auto& [id, enemy] : enemies) {
        const Object* object = namesake(id);
        const auto place = carried(enemy.body.place());
        if (object == nullptr || !object->flag(Property::Global) || !place) continue;
        state_.enemies[object->id] = resumed_enemy(*object, enemy, *place);
      }
    };
    carry_each(old_.enemies);
    carry_each(old_.sleeping_enemies);
  }

  // One who is downed has no health to get up with.
  void shake_loose(Runner& runner) {
    if (runner.motion != Motion::Downed) interrupt(tick_, runner, Motion::Free);
  }

  void carry_runner(const Runner& before, Runner& runner) {
    const Body lifted = runner.body;
    runner = before;
    runner.body = lifted;
    const std::string name = std::string{"the "} + role_name(runner.role);
    const Object* checkpoint = namesake(before.checkpoint);
    runner.checkpoint = checkpoint != nullptr ? checkpoint->id : state_.progress.checkpoint;
    runner.passage = {};
    runner.calls.marked_at = kNever;
    runner.calls.mark_street = 0;

    const auto place = carried(before.body.place());
    if (!place) {
      room_.notes.push_back(name + "'s street is gone, so they are back at a checkpoint");
      shake_loose(runner);
      put_at_checkpoint(tick_, runner);
      return;
    }
    wake_street(tick_, place->street);
    Body& body = runner.body;
    body = {place->street, place->position, before.body.velocity, kNoEntity, before.body.floor};
    if (solids_.is_inside(body.street, runner_box(body))) {
      room_.notes.push_back(name + " was inside a wall, and has been moved");
      shake_loose(runner);
      find_room(tick_, body, kRunnerBuild);
    } else if (before.body.on_ground()) {
      Mover{solids_, body}.find_ground(tuning::kRunnerStep);
    }

    if (const Object* held = namesake(runner.holding)) {
      runner.holding = held->id;
    } else if (runner.holding != kNoEntity && runner.holding != kTerrainEntity) {
      shake_loose(runner);
    }
  }

  const World& from_;
  const State& old_;
  const World& to_;
  Restored& room_;
  State& state_;
  Solids solids_;
  Events unheard_;
  TickContext tick_{to_, state_, solids_, unheard_, old_.tick};
  std::vector<StreetId> streets_;  // to wake
};

}  // namespace

Restored carry_over(const World& from, const State& state, const World& to, const Save& leftovers) {
  Save save = take_save(from, state, leftovers);
  for (SavedObject& object : save.objects) {
    if (to.find_object(object.name) == nullptr) continue;
    drop_needless_landmark(from, to, object.now.place);
    drop_needless_landmark(from, to, object.before.place);
  }
  Restored room = restore(to, save, kNoEntity, state.rules);
  Carrier{from, state, to, room}.carry();
  return room;
}

}  // namespace handfast
