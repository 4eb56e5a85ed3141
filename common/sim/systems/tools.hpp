#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Cycles potions, and begins or ends aiming. A runner who aims with the stick stands still, so
// this takes the stick out of their controls before any other system reads it.
void take_aim(TickContext& tick);

// After bodies have moved, so that it leaves from where they are drawn.
void send_projectiles(const TickContext& tick);

}  // namespace handfast
