#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Each figure appears, waits, runs along her path and goes. She passes through everything.
void move_figures(const TickContext& tick);

}  // namespace handfast
