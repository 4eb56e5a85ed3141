#include "tests/kit/invariants.hpp"

#include <utility>

#include "common/sim/enemy_shapes.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/flight.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/prop_shapes.hpp"

namespace handfast {
namespace {

Violation compare(const RecordedTick& tick, const State& state, const Events& events) {
  if (auto difference = first_difference(tick.after, state)) return difference;
  if (events != tick.events) return "tick " + std::to_string(state.tick) + ": the events differ";
  return std::nullopt;
}

std::string inside(const RecordedTick& tick, const std::string& name, const Body& body) {
  return "tick " + std::to_string(tick.after.tick) + ": " + name + " is inside a solid at " +
         std::to_string(body.position.x.to_double()) + ", " +
         std::to_string(body.position.y.to_double()) + " on " + tick.world.street(body.street).name;
}

// Null while it is only where the designer placed it.
const Body* body_of(const State& state, EntityId id) {
  if (const Crate* crate = state.crates.find(id)) return &crate->body;
  if (const Crate* crate = state.parked.find(id)) return &crate->body;
  if (const Enemy* enemy = state.enemies.find(id)) return &enemy->body;
  if (const Enemy* enemy = state.sleeping_enemies.find(id)) return &enemy->body;
  return nullptr;
}

bool is_beaten(const State& state, const Object& object) {
  return object.kind == ObjectClass::Enemy && state.devices.get(object.id).on;
}

class Census {
 public:
  explicit Census(const RecordedTick& tick) : tick_{tick}, state_{tick.after} {}

  Violation take() && {
    count(state_.crates, state_.parked);
    count(state_.enemies, state_.sleeping_enemies);
    for (const auto& row : state_.devices.awake) {
      if (state_.devices.asleep.find(row.id) != nullptr) accuse(row.id, "is there twice");
    }
    for (const auto& row : state_.awake) call_roll(row.id - kFirstStreetEntity);
    if (state_.progress.restarted_at != state_.tick) {
      follow(tick_.before.crates);
      follow(tick_.before.parked);
      follow(tick_.before.enemies);
      follow(tick_.before.sleeping_enemies);
    }
    return found_;
  }

 private:
  void accuse(EntityId id, const std::string& fault) {
    if (found_) return;
    const std::string& name = tick_.world.object(id).name;
    found_ = "tick " + std::to_string(state_.tick) + ": " + name + " " + fault;
  }

  void count(const auto& awake, const auto& asleep) {
    for (const auto& [id, thing] : awake) {
      if (asleep.find(id) != nullptr) accuse(id, "is there twice");
      if (!state_.is_awake(thing.body.street)) accuse(id, "is awake in a sleeping street");
    }
    for (const auto& [id, thing] : asleep) {
      if (state_.is_awake(thing.body.street)) accuse(id, "is asleep in a street that is awake");
    }
  }

  void call_roll(EntityId number) {
    const Street& street = tick_.world.street(static_cast<StreetId>(number));
    for (const ObjectClass kind : {ObjectClass::Crate, ObjectClass::Enemy, ObjectClass::Ally}) {
      street.for_each(kind, [&](const Object& object) {
        if (body_of(state_, object.id) != nullptr || is_beaten(state_, object)) return;
        accuse(object.id, "is missing from its street");
      });
    }
  }

  void follow(const auto& before) {
    for (const auto& [id, thing] : before) {
      const Object& object = tick_.world.object(id);
      if (!object.flag(Property::Global) || body_of(state_, id) != nullptr) continue;
      const bool was_at_home = thing.body.place() == object.place();
      if (!was_at_home && !is_beaten(state_, object)) accuse(id, "has vanished");
    }
  }

  const RecordedTick& tick_;
  const State& state_;
  Violation found_;
};

}  // namespace

Violation check_rewind(const RecordedTick& tick) {
  auto state = state_from(tick.world, tick.before.tick, facts_of(tick.before));
  if (!state) return "tick " + std::to_string(tick.before.tick) + ": " + state.error().message;
  Events events;
  step(tick.world, *state, tick.inputs, events);
  return compare(tick, *state, events);
}

Violation check_seat_swap(const RecordedTick& tick) {
  State state = tick.before;
  std::swap(state.runners[0], state.runners[1]);
  const TickInputs inputs{{tick.inputs.seats[1], tick.inputs.seats[0]},
                          {tick.inputs.presence[1], tick.inputs.presence[0]}};
  Events events;
  step(tick.world, state, inputs, events);

  std::swap(state.runners[0], state.runners[1]);
  for (Event& event : events) {
    const Seat seat = event.entity - kFirstRunnerEntity;
    if (seat < kSeats) event.entity = runner_entity(other(seat));
  }
  return compare(tick, state, events);
}

Violation check_nobody_inside_a_solid(const RecordedTick& tick) {
  const Solids solids{tick.world, tick.after};
  for (const Runner& runner : tick.after.runners) {
    if (solids.is_inside(runner.body.street, runner_box(runner.body))) {
      return inside(tick, runner.role == Role::Alchemist ? "the alchemist" : "the striker",
                    runner.body);
    }
  }
  for (const auto& [id, crate] : tick.after.crates) {
    const Object& object = tick.world.object(id);
    if (solids.is_inside(crate.body.street, crate_box(object, crate.body), {.support = id})) {
      return inside(tick, object.name, crate.body);
    }
  }
  for (const auto& [id, enemy] : tick.after.enemies) {
    const Object& object = tick.world.object(id);
    if (solids.is_inside(enemy.body.street, enemy_box(object, enemy))) {
      return inside(tick, object.name, enemy.body);
    }
  }
  // A crate may be put down on a projectile, which then ends on the next tick.
  for (const auto& [id, projectile] : tick.after.spawned.projectiles) {
    const auto [street, point] = place_at(projectile, tick.after.tick);
    if (solids.is_inside(street, {point, point}, {.crates = true})) {
      return inside(tick, "projectile " + std::to_string(id), {street, point});
    }
  }
  return std::nullopt;
}

Violation check_each_object_once(const RecordedTick& tick) { return Census{tick}.take(); }

}  // namespace handfast
