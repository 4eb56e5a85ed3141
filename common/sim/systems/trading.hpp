#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Whether the runner stands where they could offer a trade, or take one up: at a checkpoint that is
// their partner's too.
bool can_trade(const World& world, const State& state, const Runner& runner);

// Roles change when both have offered, or when one has and nobody steers the other. It runs before
// any system that goes by role.
void trade_roles(TickContext& tick);

}  // namespace handfast
