// From a Save to a state, in a world that may have been edited since.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "common/sim/kept.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/save/places.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/step.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

EntityId id_of(const World& world, const std::string& name, ObjectClass kind) {
  const Object* object = world.find_object(name);
  return object != nullptr && object->kind == kind ? object->id : kNoEntity;
}

// The save's own, or else the latest one before it that is still there.
EntityId resume_point(const World& world, const Save& save) {
  EntityId found = id_of(world, save.checkpoint, ObjectClass::Checkpoint);
  for (auto name = save.unlocked.rbegin(); found == kNoEntity && name != save.unlocked.rend();
       ++name) {
    found = id_of(world, *name, ObjectClass::Checkpoint);
  }
  return found != kNoEntity ? found : world.start();
}

class Restorer {
 public:
  Restorer(const World& world, Restored& room)
      : world_{world}, room_{room}, state_{room.state}, solids_{world, room.state, &effort_} {}

  void restore(const Save& save) {
    put_all_to_sleep(tick_);
    state_.parked = {};
    state_.devices = {};
    state_.undo = {};
    state_.enemies = {};
    for (const std::string& name : save.unlocked) add_unlocked(name);
    for (const std::string& name : save.flags) add_flag(name);
    for (const SavedObject& object : save.objects) add_object(object);
    add_journey(save);

    std::set<StreetId> restless;
    for (const auto& [street, crates] : visits_) {
      if (!visit(street, crates)) restless.insert(street);
    }
    for (const StreetId street : restless) wake_street(tick_, street);
    if (save.first_seat != state_.runners[0].role) std::swap(state_.runners[0], state_.runners[1]);
    for (Runner* runner : tick_.runners()) put_at_checkpoint(tick_, *runner);
    wake_and_sleep(tick_);
    muster_enemies(tick_);
  }

 private:
  void note_leftover(const std::string& kind, const std::string& name, const std::string& why) {
    room_.notes.push_back("the " + kind + " '" + name + "' " + why + "; the save still keeps it");
  }

  void add_unlocked(const std::string& name) {
    if (const EntityId id = id_of(world_, name, ObjectClass::Checkpoint); id != kNoEntity) {
      unlock(state_, id);
    } else {
      room_.leftovers.unlocked.push_back(name);
      note_leftover("checkpoint", name, "is no longer in the world");
    }
  }

  void add_flag(const std::string& name) {
    const Object* flag = world_.find_object(id_of(world_, name, ObjectClass::Flag));
    if (flag == nullptr) {
      room_.leftovers.flags.push_back(name);
      note_leftover("flag", name, "is no longer in the world");
      return;
    }
    state_.devices[flag->id] = settled_device(*flag, {.on = true}, tick_.now);
    // An edit may have given it another switch to hold.
    for (const EntityId id : flag->listeners) {
      const Object& listener = world_.object(id);
      if (spec_of(listener.kind).is_switch) visits_.try_emplace(listener.street);
    }
  }

  void add_journey(const Save& save) {
    for (const std::string& name : save.walked) {
      if (const auto street = world_.find_street(name)) {
        state_.walked[kFirstStreetEntity + *street].walked = true;
      } else {
        room_.leftovers.walked.push_back(name);
      }
    }
    for (const SavedTime& saved : save.times) {
      const Object* named =
          world_.find_object(id_of(world_, saved.district, ObjectClass::District));
      if (named != nullptr && named->district != kNoEntity) {
        state_.times[named->district] = saved.time;
      } else {
        room_.leftovers.times.push_back(saved);
        note_leftover("district", saved.district, "is no longer timed");
      }
    }
    state_.story.finished = save.finished;
    if (save.lanterns && world_.object(state_.progress.checkpoint).name == save.checkpoint) {
      for (Runner& runner : state_.runners) runner.has_lantern = true;
    }
  }

  // Empty if the world has a place for it.
  [[nodiscard]] std::string why_left_over(const SavedObject& saved, const Object* object) const {
    if (object == nullptr) return "is no longer in the world";
    if (spec_of(object->kind).name != saved.kind) {
      return "has become a " + std::string{spec_of(object->kind).name};
    }
    if (object->kind != ObjectClass::Crate) return "";
    if (!object->flag(Property::Global)) return "is no longer global";
    if (saved.now.place && !find_place(world_, *saved.now.place)) {
      return "was left in '" + saved.now.place->street + "', which is no longer in the world";
    }
    return "";
  }

  void add_object(const SavedObject& saved) {
    const Object* object = world_.find_object(saved.name);
    if (const std::string why = why_left_over(saved, object); !why.empty()) {
      room_.leftovers.objects.push_back(saved);
      note_leftover(saved.kind, saved.name, why);
      return;
    }
    if (object->kind == ObjectClass::Flag || object->kind == ObjectClass::Checkpoint) return;
    if (object->kind != ObjectClass::Crate) {
      state_.devices[object->id] = settled_device(*object, saved.now.setting, tick_.now);
      visits_.try_emplace(object->street);
      add_enemy(saved, *object);
    } else if (saved.now.place) {
      const Place place = *find_place(world_, *saved.now.place);
      state_.parked[object->id] = {{place.street, place.position, saved.velocity}, tick_.now};
      visits_[place.street].emplace(object->id, place);
    }
    add_undo(saved, *object);
  }

  void add_enemy(const SavedObject& saved, const Object& object) {
    const bool walks = object.kind == ObjectClass::Enemy || object.kind == ObjectClass::Ally;
    if (!walks || !object.flag(Property::Global) || !saved.now.place) return;
    const Enemy enemy{.facing = static_cast<std::int8_t>(side_of(object)), .wounds = saved.wounds};
    const Place place = find_place(world_, *saved.now.place).value_or(object.place());
    state_.sleeping_enemies[object.id] = resumed_enemy(object, enemy, place);
  }

  void add_undo(const SavedObject& saved, const Object& object) {
    if (saved.section.empty() || !is_kept(world_, object)) return;
    // A section that is gone can no longer be restarted, so the one they resume in stands in.
    const auto section_named = [&](const std::string& name) {
      const EntityId id = id_of(world_, name, ObjectClass::Checkpoint);
      return id != kNoEntity ? id : state_.progress.checkpoint;
    };
    Place before;
    if (object.kind == ObjectClass::Crate) {
      const auto found =
          saved.before.place ? find_place(world_, *saved.before.place) : std::nullopt;
      before = found.value_or(locate(world_, state_, object));
    }
    state_.undo[object.id] = {section_named(saved.first_section), section_named(saved.section),
                              before.street, before.position, saved.before.setting};
  }

  // Wakes a street and puts it to sleep again, which moves its crates clear, presses its plates and
  // forgets what is no longer kept. Returns whether its crates are at rest.
  bool visit(StreetId street, const std::map<EntityId, Place>& crates) {
    wake_street(tick_, street);
    bool is_at_rest = true;
    for (const auto& [id, place] : crates) {
      const Object& crate = world_.object(id);
      Build bare = build_of(crate);
      bare.ignoring.crates = true;
      if (solids_.is_inside(street, box_on(place.position, bare.size), bare.ignoring)) {
        room_.notes.push_back("the crate '" + crate.name +
                              "' was inside a wall, and has been moved");
      }
      const Body body = state_.crates.get(id).body;
      is_at_rest = is_at_rest && body.on_ground() && body.velocity == Vec2{};
    }
    put_all_to_sleep(tick_);
    return is_at_rest;
  }

  const World& world_;
  Restored& room_;
  State& state_;
  Effort effort_{Effort::kForOpeningRoom};
  Solids solids_;
  Events unheard_;
  TickContext tick_{world_, state_, solids_, unheard_, state_.tick};
  std::map<StreetId, std::map<EntityId, Place>> visits_;  // with the crates that were left there
};

}  // namespace

Restored restore(const World& world, const Save& save, EntityId checkpoint, Rules rules) {
  Restored room{initial_state(
      world, checkpoint != kNoEntity ? checkpoint : resume_point(world, save), rules)};
  Restorer{world, room}.restore(save);
  return room;
}

}  // namespace handfast
