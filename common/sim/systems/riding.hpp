#pragma once

#include "common/sim/movement.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Takes a body along with its `support`, and out of the way of solids that moved into it.
// Returns false if there was no way out, and it is crushed.
[[nodiscard]] bool ride_out(const Solids& solids, Body& body, const Build& build, EntityId support);

// For a body that could not ride out: grown stone gives way before it does. Returns as ride_out.
[[nodiscard]] bool burst_out(const TickContext& tick, Body& body, const Build& build);

void carry_and_squeeze_runners(const TickContext& tick);

}  // namespace handfast
