#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Takes runners and crates through alleys, gates and drops, and over seams. A body belongs to the
// street that holds its middle.
void cross_streets(const TickContext& tick);

// Whether a runner can change streets: they are there, and hold on to nothing that would stay.
bool can_pass(const Runner& runner);

// Each puts its body at `to`, on the way's other street, with the speed that it had.
void pass_runner(const TickContext& tick, Runner& runner, const Way& way, Vec2 to);
void pass_crate(const TickContext& tick, EntityId crate, Place to);

}  // namespace handfast
