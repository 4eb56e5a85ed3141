#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// The switches that runners work by being there: triggers, keepsakes and endings.
void touch_places(const TickContext& tick);

}  // namespace handfast
