#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Sets each runner's velocity, from their own stick or from the link.
void apply_runner_forces(const TickContext& tick);

void move_runners(const TickContext& tick);

// Not linked, and not holding on to or busy with anything that they cannot simply leave.
bool has_free_hands(const State& state, const Runner& runner);

}  // namespace handfast
