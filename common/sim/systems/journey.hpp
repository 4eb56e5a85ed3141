#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Notes the streets that the runners are on and the district of their checkpoint, and times it.
void record_journey(const TickContext& tick);

}  // namespace handfast
