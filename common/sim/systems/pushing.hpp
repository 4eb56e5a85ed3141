#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Notes who pushes or pulls what, and who holds a winch, before anything moves.
void take_hold_of_props(const TickContext& tick);

const Object* winch_to_turn(const World& world, const State& state, const Runner& runner);

// The sum of the runners' pushes and pulls on a prop: each gives 1 to the right or -1 to the left.
int push_on(const TickContext& tick, EntityId prop);

// Sets every crate's velocity from all the pushes on it together.
void apply_pushes(const TickContext& tick);
void keep_up_with_crate(const TickContext& tick, Runner& runner);

void prompt_pushing(const Solids& solids, const State& state, const Runner& runner,
                    Prompts& prompts);

}  // namespace handfast
