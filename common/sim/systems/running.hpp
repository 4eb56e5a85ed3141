#pragma once

#include "common/sim/tick.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {

// One tick of a runner's sideways speed. Less `effort` is gentler, with the same top speed.
void steer_runner(Runner& runner, Fixed steer, Fixed effort = 1_fx);

// One tick of a body's fall. Nothing happens to one that is on the ground.
void apply_gravity(Body& body, Fixed gravity = tuning::kGravity);

const tuning::Footing& footing_of(const Body& body);

}  // namespace handfast
