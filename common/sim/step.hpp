#pragma once

#include "common/level/world.hpp"
#include "common/sim/effort.hpp"
#include "common/sim/events.hpp"
#include "common/sim/input.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// A new room at tick 1, with both runners at the checkpoint. Seat 0 has the alchemist.
State initial_state(const World& world, EntityId checkpoint, Rules rules = {});

// Runs tick state.tick + 1, and appends what happened to `events`.
void step(const World& world, State& state, const TickInputs& inputs, Events& events);
// The same, for a stranger's world. If the effort runs out it returns false, and the state and the
// events must be thrown away.
[[nodiscard]] bool step(const World& world, State& state, const TickInputs& inputs, Events& events,
                        Effort& effort);

}  // namespace handfast
