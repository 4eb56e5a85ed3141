#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// A hazard wounds and knocks back a runner who touches it, who is then safe for a moment.
void touch_hazards(const TickContext& tick);

}  // namespace handfast
