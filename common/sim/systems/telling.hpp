#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Turns on each line that has been said. It runs with the other switches.
void finish_lines(const TickContext& tick);

// Once every switch has moved: queues the lines that are due, and shows and hides hints.
void tell_story(const TickContext& tick);

}  // namespace handfast
