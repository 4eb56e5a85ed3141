#include "tests/kit/invariants.hpp"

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

}  // namespace handfast
