#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Eases each bridge's load towards the weight of those on it. Easing only, with no spring, is what
// keeps it from wobbling.
void load_bridges(const TickContext& tick);

}  // namespace handfast
