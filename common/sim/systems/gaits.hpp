#pragma once

#include "common/sim/systems/actor.hpp"

namespace handfast {

// One tick of getting about, for one that is roaming. It sets a velocity, or begins to turn.
void roam(const Actor& actor);

}  // namespace handfast
