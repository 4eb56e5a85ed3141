#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Once both runners are inside a gate and go its way, they are on its other street, with the
// crates that would be stranded. A runner whose partner is already there follows alone.
void pass_gates(const TickContext& tick);

// Calls a runner to the gate in which their partner waits.
void prompt_gates(const Solids& solids, const State& state, const Runner& runner, Prompts& prompts);

}  // namespace handfast
