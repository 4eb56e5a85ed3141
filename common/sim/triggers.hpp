#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Where props answer to shots and to fire, in their own street. Rules and drawing both ask here.

namespace handfast {

// The rope that holds a frail bridge to the anchor that it does not keep, while it does.
std::optional<Vec2> knot_of(const Object& bridge, const State& state);

// The middle of what a shot would trip or cut now.
std::optional<Vec2> trigger_of(const Object& object, const State& state);

// What fire would set alight now.
std::optional<Box> kindling_of(const Object& object, const State& state);

}  // namespace handfast
