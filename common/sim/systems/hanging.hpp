#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// From a kneeling runner's feet to those of a partner who hangs still.
Vec2 hanging_offset(const Runner& holder);
// How fast the hanging runner would pass the bottom of their swing.
Fixed swing_speed(const TickContext& tick);

// Either runner can start the haul, so nobody is left hanging by a partner who has gone.
void try_haul(const TickContext& tick);

void apply_hanging_forces(const TickContext& tick, Vec2 offset);
void apply_hauling_forces(const TickContext& tick, Vec2 offset);
// After a move: they are side by side again once both stand, or once the holder falls.
void end_hang_when_over(const TickContext& tick, Vec2 offset);

void prompt_hauling(const Solids& solids, const State& state, const Runner& runner,
                    Prompts& prompts);

}  // namespace handfast
