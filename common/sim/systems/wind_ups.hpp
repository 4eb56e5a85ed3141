#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Announces a throw, a leap, a sling, a fling or a lift, locking its aim and the pair's steering.
void begin_wind_up(const TickContext& tick);
void finish_wind_up_when_due(const TickContext& tick);
// After this one.
Ticks wind_up_ticks_left(const TickContext& tick);

void swing_round_post(const TickContext& tick, Vec2 offset);

// The launch that a stick asks for, from someone facing this way.
Vec2 throw_velocity(Stick aim, int facing);

void prompt_wind_ups(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts);

}  // namespace handfast
