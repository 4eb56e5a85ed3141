#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// After a move: takes hold of a ladder on "up", or on "down" from its top.
void try_ladder(const TickContext& tick, Runner& runner);

void climb_ladder(const TickContext& tick, Runner& runner);

void prompt_ladders(const Solids& solids, const State& state, const Runner& runner,
                    Prompts& prompts);

}  // namespace handfast
