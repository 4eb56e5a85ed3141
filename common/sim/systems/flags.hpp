#pragma once

#include "common/sim/tick.hpp"

// What keeps a solved puzzle solved.

namespace handfast {

// Whether a flag that the object names is raised, and so holds it on, open, out, felled or beaten.
bool is_held_by_flag(const State& state, const Object& object);

// How an object stands once it has raised its flag.
DeviceSetting solved_setting(const Object& object);

// Raises each awake flag whose wires are on, and the flags of each awake object that is solved.
// What a flag holds becomes solved.
void update_flags(const TickContext& tick);

}  // namespace handfast
