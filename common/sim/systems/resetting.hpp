#pragma once

#include "common/sim/tick.hpp"

// What a street's run-time state is made of. Sleeping, restarting a section and restoring a save
// all come through here, so a new kind of state needs a line in this file and nowhere else.

namespace handfast {

// For a street that has just woken: what was left there, and the rest as it was placed.
void fill_street(const TickContext& tick, StreetId street);

// For a street that is about to sleep: forgets what is local, and shelves the rest.
void empty_street(const TickContext& tick, StreetId street);

// After streets have slept: ends the potions, shots, fire and stone that were in them.
void end_what_sleeps(const TickContext& tick);

// For when every street has been put to sleep at once: ends what would soon have ended by itself.
void empty_room(const TickContext& tick);

}  // namespace handfast
