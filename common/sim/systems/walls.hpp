#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Slides down a rough wall that the runner presses against, and jumps off one.
void use_walls(const TickContext& tick, Runner& runner);

// For a moment after a wall jump, so that holding towards the wall does not undo it.
bool is_kicking_off(const Runner& runner, Tick now);

}  // namespace handfast
