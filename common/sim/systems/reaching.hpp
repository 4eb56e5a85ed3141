#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// An arm can bend round one corner, but not pass through a wall or a floor.
bool is_way_clear(const Solids& solids, Place from, Vec2 way);

// How far apart the hands are, where 1 is just within reach. Nothing if they could not be taken.
std::optional<Fixed> share_of_reach(const World& world, const State& state);

// Starts a reach when two offered hands are near enough. From then on they always clasp.
void begin_reach(const TickContext& tick);

// Draws the bodies together, gently at first, so that a reach predicted wrongly is a small error.
void apply_reach_forces(const TickContext& tick, Vec2 offset);
void clasp_when_due(const TickContext& tick);

void prompt_hands(const Solids& solids, const State& state, const Runner& runner, Prompts& prompts);

}  // namespace handfast
