#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Winds up a turn as a pair nears a mouth, early enough that it ends as they get there.
void announce_turn(const TickContext& tick);

// Whoever runs at a mouth's gap, and is not turning in, leaps it.
void leap_gaps(const TickContext& tick);

// Ends a turn at the mouth. A runner who holds out a hand to a partner on the other street also
// turns in, so that an alley never keeps the two apart.
void take_turns(const TickContext& tick);

void prompt_alleys(const Solids& solids, const State& state, const Runner& runner,
                   Prompts& prompts);

}  // namespace handfast
