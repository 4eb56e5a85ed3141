#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Each runner keeps their own checkpoint, so that falling is no way past a wall that only the
// partner has climbed.
void touch_checkpoints(const TickContext& tick);

// Remembers a checkpoint that the pair has left for another. Device::run keeps their order.
void unlock(State& state, EntityId checkpoint);

// Ends whatever a runner was doing, alone or with the partner, and begins this motion afresh.
void interrupt(const TickContext& tick, Runner& runner, Motion motion);

// Sends a runner back to their checkpoint, where they reappear in a moment.
void knock_out(const TickContext& tick, Runner& runner);
void respawn_runners(const TickContext& tick);

void put_at_checkpoint(const TickContext& tick, Runner& runner);

}  // namespace handfast
