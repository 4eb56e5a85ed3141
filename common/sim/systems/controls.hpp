#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Turns the tick's inputs into presses, and remembers them for the next.
void read_controls(TickContext& tick, const TickInputs& inputs);

// The stick as it was a few ticks ago. Paired moves read it, so that the partner's machine has
// heard of a change by the time it matters.
Stick delayed_stick(const Runner& runner, Tick now);

// From -1 to 1: where a runner is trying to go, alone or as half of a pair.
Fixed steering(const TickContext& tick, const Runner& runner);

}  // namespace handfast
