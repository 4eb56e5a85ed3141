#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Restarts the section once both players ask, and returns a runner to their partner.
void regroup(const TickContext& tick);

}  // namespace handfast
