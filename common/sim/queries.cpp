#include "common/sim/queries.hpp"

#include "common/sim/figures.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/step.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {

Place locate(const World& world, const State& state, const Object& object) {
  if (const Crate* crate = state.crates.find(object.id)) return crate->body.place();
  if (const Crate* crate = state.parked.find(object.id)) return crate->body.place();
  if (const Enemy* enemy = state.enemies.find(object.id)) return enemy->body.place();
  if (const Enemy* enemy = state.sleeping_enemies.find(object.id)) return enemy->body.place();
  if (const auto pose = figure_pose(world, state, object, state.tick)) return pose->place;

  const auto foot_of = [&](auto&& box_at) {
    return Place{object.street, box_at(object, state.devices.get(object.id), state.tick).foot()};
  };
  switch (object.kind) {
    case ObjectClass::Platform: return foot_of(platform_box);
    case ObjectClass::Door: return foot_of(door_box);
    case ObjectClass::ShiftingWall: return foot_of(wall_box);
    default: return object.place();
  }
}

std::optional<Vec2> offset_between(const World& world, const Body& from, const Body& to) {
  const auto there = world.seen_from(from.street, to.place());
  if (!there) return std::nullopt;
  return *there - from.position;
}

Fixed reach_progress(const State& state) {
  if (state.link.grip != Grip::Reaching) return {};
  return Fixed::ratio(std::min(state.tick - state.link.since, tuning::kReachTicks),
                      tuning::kReachTicks);
}

Fixed wind_up_progress(const State& state) {
  if (state.link.wind_up == WindUp::None) return {};
  return Fixed::ratio(std::min(state.tick - state.link.wind_up_since, tuning::kWindUpTicks),
                      tuning::kWindUpTicks);
}

std::vector<Place> launch_preview(const World& world, const State& state, Ticks most) {
  std::vector<Place> places;
  if (!is_launch(state.link.wind_up)) return places;

  // The real step on a copy, so that the preview cannot disagree with the flight.
  State future = state;
  TickInputs inputs;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    inputs.seats[seat] = next_input(state.runners[seat].input, {});
    inputs.presence[seat] = state.runners[seat].presence;
  }
  const Runner& flier = future.runner(other(state.link.lead));
  Events unheard;
  Effort effort{Effort::kForPreview};
  for (Ticks run = 0; run <= most + tuning::kWindUpTicks && places.size() < most; ++run) {
    if (!step(world, future, inputs, unheard, effort)) break;
    if (future.link.wind_up != WindUp::None) continue;
    if (flier.motion == Motion::Fallen) break;
    places.push_back(flier.body.place());
    if (flier.motion != Motion::Flying) break;
  }
  return places;
}

}  // namespace handfast
