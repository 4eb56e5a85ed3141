#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// After the devices: sends platforms along their sidings, and tells of walls that start and stop.
void run_works(const TickContext& tick);

}  // namespace handfast
