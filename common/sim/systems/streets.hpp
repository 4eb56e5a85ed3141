#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// A body belongs to the street that holds its middle. Crossing changes only its coordinates.
void cross_seams(const TickContext& tick);

bool has_fallen_out(const World& world, const Body& body);

// Gives a street its run-time state, if it has none.
void wake_street(const TickContext& tick, StreetId street);
// Wakes the streets that someone is on or near, and puts long-deserted ones to sleep.
void wake_and_sleep(const TickContext& tick);

}  // namespace handfast
