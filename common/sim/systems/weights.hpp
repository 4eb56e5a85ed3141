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

inline Load load_of(const TickContext& tick, const Body& body, Vec2 size, int weight) {
  constexpr int kTallestStack = 16;
  Load load{body.place(), size, body.ground, weight};
  while (load.crates_beneath < kTallestStack) {
    const Crate* below = tick.state.crates.find(load.ground);
    if (below == nullptr) break;
    load = {below->body.place(), tick.world.object(load.ground).area.size(), below->body.ground,
            weight, load.crates_beneath + 1};
  }
  return load;
}

void for_each_load(const TickContext& tick, auto&& visit) {
  for (const Runner* runner : tick.runners()) {
    const int weight = tick.state.link.grip == Grip::Carrying ? 2 : 1;
    visit(load_of(tick, runner->body, tuning::kRunnerSize, weight));
  }
  for (const auto& [id, crate] : tick.state.crates) {
    const Object& object = tick.world.object(id);
    visit(load_of(tick, crate.body, object.area.size(), object.flag(Property::Heavy) ? 2 : 1));
  }
}

}  // namespace handfast
