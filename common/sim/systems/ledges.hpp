#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// After a move: grabs a ledge that the runner presses towards, or climbs one on "up".
void try_ledge(const TickContext& tick, Runner& runner);

void hang_on_ledge(const TickContext& tick, Runner& runner);
void mantle(const TickContext& tick, Runner& runner);

void prompt_ledges(const Solids& solids, const State& state, const Runner& runner,
                   Prompts& prompts);

}  // namespace handfast
