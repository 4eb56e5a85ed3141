#pragma once

#include <vector>

#include "common/sim/tick.hpp"

namespace handfast {

bool has_fallen_out(const World& world, const Body& body);

// Gives a street its run-time state, if it has none.
void wake_street(const TickContext& tick, StreetId street);
// Wakes the streets that someone is on or near, and puts long-deserted ones to sleep.
void wake_and_sleep(const TickContext& tick);
// Wakes the streets of whatever must not miss a switch that has changed on this tick.
void wake_listeners(const TickContext& tick);

// Returns the streets that were awake. It lifts the runners out of everything's way, so the caller
// must put them somewhere.
std::vector<StreetId> put_all_to_sleep(const TickContext& tick);

}  // namespace handfast
