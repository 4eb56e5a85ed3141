#pragma once

#include "common/sim/systems/actor.hpp"

namespace handfast {

// Walks to the nearest bridge that is wired to it, or as near as it can get, and cranks. That turns
// it on, which extends every such bridge.
void approach_bridge(const Actor& ally);

}  // namespace handfast
