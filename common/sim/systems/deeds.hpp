#pragma once

#include "common/sim/systems/actor.hpp"

namespace handfast {

// Winds up, if its deed has a mark. From then on its aim is locked, so the deed can be dodged, and
// a machine that hears of it late still knows where it will fall.
bool try_deed(const Actor& actor);

// One tick of a deed under way, from its wind-up until it has recovered.
void carry_on_deed(const Actor& actor);

// The bridge that a cutter stands by, or null.
const Object* bridge_to_cut(const World& world, const State& state, const Object& object,
                            const Enemy& enemy);

}  // namespace handfast
