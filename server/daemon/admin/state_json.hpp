#pragma once

#include "common/level/world.hpp"
#include "common/sim/state.hpp"
#include "server/daemon/json.hpp"

namespace handfast {

// For tests in other languages. docs/admin.md describes it.
[[nodiscard]] Json state_json(const World& world, const State& state);

}  // namespace handfast
