#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Makes marks and starts the countdown. sim/signals.hpp reads them.
void update_signals(const TickContext& tick);

}  // namespace handfast
