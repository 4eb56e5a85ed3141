#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// The link's part in each phase of a tick. Each hands over to the system for the current grip.
void announce_paired_moves(const TickContext& tick);
void apply_link_forces(const TickContext& tick);
void solve_link(const TickContext& tick);

void set_grip(const TickContext& tick, Grip grip);
void break_link(const TickContext& tick);

// A reach, a wind-up and a haul have been promised to the partner's machine, so they finish.
bool can_let_go(const Link& link);
// Side by side, with the button already up. The hands still touch, but the legs are their own.
bool is_slipping(const State& state, const Runner& runner);
// Lifted off their feet by the partner, who then decides where they go.
bool is_held_up(const State& state, const Runner& runner);

}  // namespace handfast
