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

constexpr int kTallestStack = 16;

inline int weight_of(const Object& crate) { return crate.flag(Property::Heavy) ? 2 : 1; }

inline Load passed_down(const World& world, const State& state, Load load) {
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
  return passed_down(world, state,
                     {body.place(), crate.area.size(), body.ground, weight_of(crate)});
}

// All of it, or none.
inline int weight_on(const World& world, const Object& plate, const Load& load) {
  const auto feet = world.seen_from(plate.street, load.place);
  const bool bears =
      feet && load.ground != kNoEntity && overlaps(box_on(*feet, load.size), plate.area);
  return bears ? load.weight : 0;
}

// That of a crate and of all the crates that it bears.
inline int weight_of_stack(const TickContext& tick, const Piece& crate, int height = 0) {
  int weight = weight_of(tick.world.object(crate.owner));
  if (height == kTallestStack) return weight;
  const Box top = grown({crate.bounds.min, {crate.bounds.max.x, crate.bounds.min.y}}, {1_fx, 1_fx});
  tick.solids.for_each_piece(crate.street, top, [&](const Piece& piece, Vec2) {
    if (piece.is_crate && piece.rests_on == crate.owner)
      weight += weight_of_stack(tick, piece, height + 1);
  });
  return weight;
}

// Calls visit(load) for both runners, and for each stack of crates whose lowest touches the region.
void for_each_load_in(const TickContext& tick, StreetId street, Box region, auto&& visit) {
  for (const Runner* runner : tick.runners()) {
    const int weight = tick.state.link.grip == Grip::Carrying ? 2 : 1;
    visit(load_of(tick, runner->body, tuning::kRunnerSize, weight));
  }
  if (tick.state.crates.size() == 0) return;
  tick.solids.for_each_piece(street, region, [&](const Piece& piece, Vec2) {
    const Crate* crate = piece.is_crate ? tick.state.crates.find(piece.owner) : nullptr;
    if (crate == nullptr || tick.state.crates.find(crate->body.ground) != nullptr) return;
    visit(Load{crate->body.place(), piece.bounds.size(), crate->body.ground,
               weight_of_stack(tick, piece)});
  });
}

}  // namespace handfast
