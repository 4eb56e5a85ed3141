#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Flies every potion and shot, and carries out what comes of that.
void move_projectiles(const TickContext& tick);

// Turns off the targets whose time is up.
void update_targets(const TickContext& tick);

}  // namespace handfast
