#pragma once

#include "common/sim/tick.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {

// A body's weight, where it bears on something: under the lowest crate of the stack that it is on.
struct Load {
  Place place;
  Vec2 size;
  EntityId ground = kNoEntity;
  int weight = 0;  // in runners
  int crates_beneath = 0;
};

inline Load passed_down(const World& world, const State& state, Load load) {
  constexpr int kTallestStack = 16;
  while (load.crates_beneath < kTallestStack) {
    const Crate* below = state.crates.find(load.ground);
    if (below == nullptr) break;
    load = {below->body.place(), world.object(load.ground).area.size(), below->body.ground,
            load.weight, load.crates_beneath + 1};
  }
  return load;
}

inline Load load_of(const TickContext& tick, const Body& body, Vec2 size, int weight) {
  return passed_down(tick.world, tick.state, {body.place(), size, body.ground, weight});
}

inline Load load_of(const World& world, const State& state, const Object& crate, const Body& body) {
  const int weight = crate.flag(Property::Heavy) ? 2 : 1;
  return passed_down(world, state, {body.place(), crate.area.size(), body.ground, weight});
}

// All of it, or none.
inline int weight_on(const World& world, const Object& plate, const Load& load) {
  const auto feet = world.seen_from(plate.street, load.place);
  const bool bears =
      feet && load.ground != kNoEntity && overlaps(box_on(*feet, load.size), plate.area);
  return bears ? load.weight : 0;
}

void for_each_load(const TickContext& tick, auto&& visit) {
  for (const Runner* runner : tick.runners()) {
    const int weight = tick.state.link.grip == Grip::Carrying ? 2 : 1;
    visit(load_of(tick, runner->body, tuning::kRunnerSize, weight));
  }
  for (const auto& [id, crate] : tick.state.crates) {
    visit(load_of(tick.world, tick.state, tick.world.object(id), crate.body));
  }
}

}  // namespace handfast
