#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// A hazard wounds and knocks back a runner who touches it, who is then safe for a moment. One whom
// it leaves with no health goes back to their checkpoint, since no hand could reach them there.
void touch_hazards(const TickContext& tick);

// An enemy does the same, towards this side, but one whom it leaves with no health is downed.
void strike_runner(const TickContext& tick, Runner& runner, int damage, int side);

}  // namespace handfast
