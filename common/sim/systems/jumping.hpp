#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

bool wants_jump(const Runner& runner, Tick now);
bool can_jump(const Runner& runner, Tick now);

// Jumps, or drops through a thin floor, if the runner wants to and can.
void try_jump(const TickContext& tick, Runner& runner);
// Leaves the ground, a ledge or a ladder at this upward speed, plus any boost.
void take_off(const TickContext& tick, Runner& runner, Fixed speed);

// Less at the apex of a held jump, and more once it is let go.
Fixed gravity_for(const TickContext& tick, Runner& runner);

// After a move: notes a landing or the loss of the ground, and the speed to take into a jump.
void track_ground(const TickContext& tick, Runner& runner, bool was_on_ground);

// For a moment, the floor, ledge or ladder just left does not take the runner back.
bool is_dropping(const Runner& runner, Tick now);
bool has_just_let_go(const Runner& runner, Tick now);

bool stands_on_thin_floor(const Solids& solids, const Runner& runner);

}  // namespace handfast
