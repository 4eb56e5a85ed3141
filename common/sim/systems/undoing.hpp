#pragma once

#include "common/sim/tick.hpp"

// Restarting a section takes back what that section did to global objects. See Undo.

namespace handfast {

// Call it before a device changes.
void note_device(const TickContext& tick, const Object& object);
// Call it once forces have been applied, and before crates move.
void note_moving_crates(const TickContext& tick);

// Leaves awake every street that it changes. They must sleep and wake before anything moves.
void undo_section(const TickContext& tick);

}  // namespace handfast
