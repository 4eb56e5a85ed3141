#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// For a lead who holds the follower up: to throw, to lift or to carry them.
void apply_carrying_forces(const TickContext& tick);

// After the lead's move: brings the follower to the lead's shoulders, as far as solids allow.
void hold_up_follower(const TickContext& tick, Vec2 offset);

}  // namespace handfast
