#pragma once

#include "common/sim/movement.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// For a body that was put somewhere rather than moved there: takes it to the nearest free spot,
// above or beside, that it could have reached but for the crates. A crate also avoids the runners.
void find_room(const TickContext& tick, Body& body, const Build& build);

}  // namespace handfast
