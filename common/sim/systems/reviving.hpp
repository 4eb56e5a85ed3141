#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// A downed runner waits for the partner's hand, and goes back to their checkpoint if none can come.
// Like a reach, a revival that has begun finishes by itself, unless the helper is hit.
void tend_the_downed(const TickContext& tick);

// From 0 to 1. It is 0 while nobody is being revived.
Fixed revive_progress(const State& state);
// Until a downed runner stops waiting, if the partner stays as they are.
Ticks ticks_left_downed(const World& world, const State& state, const Runner& runner);

void prompt_reviving(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts);

}  // namespace handfast
