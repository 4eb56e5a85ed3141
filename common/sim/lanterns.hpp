#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Carried lanterns, and the ledges that their light makes. A ledge is solid while its Device is on.

namespace handfast {

// Nothing if they have none, or are out of sight at their checkpoint.
std::optional<Place> lantern_of(const Runner& runner);

// The most lanterns that shine on any one spot of its top: 0, 1 or 2.
int lights_on(const World& world, const State& state, const Object& ledge);

// From 0 to 1: how much of its grace a solid ledge has used since the light left it.
Fixed ledge_waning(const Object& ledge, const Device& device, Tick tick);

}  // namespace handfast
