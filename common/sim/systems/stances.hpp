#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Who offers a hand, and who kneels to lower it.
void update_stances(const TickContext& tick);

// Kneels towards the partner, if there is an edge or a thin floor to reach down from.
bool try_kneel(const TickContext& tick, Runner& runner);
// Sets a kneeling runner's speed, so that they end up on the very edge.
void shuffle_to_edge(const TickContext& tick, Runner& runner);

// From a kneeling runner's feet to the hand that the partner hangs from.
Vec2 lowered_hand(const Runner& runner);
// Whether there is something to stand on, or only a short drop, this far to the side.
bool has_floor_at(const Solids& solids, const Body& body, Fixed aside);

void prompt_lowering(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts);

}  // namespace handfast
