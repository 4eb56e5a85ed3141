#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Steering and gravity for two runners side by side.
void steer_pair(const TickContext& tick);
// As steer_pair, and they share one speed.
void apply_joined_forces(const TickContext& tick);

// After a move: keeps them an arm's length apart, or makes one hold the other over a drop.
void keep_within_arms(const TickContext& tick, Vec2 offset);

// -1 or 1, even when they stand on the same spot.
int side_of_follower(const TickContext& tick, Vec2 offset);

}  // namespace handfast
