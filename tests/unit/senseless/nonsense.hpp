#pragma once

#include "common/base/random.hpp"
#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast::test {

// Both pass every check, and favour the ends of each range. They are made from the class table and
// the lists of fields, so a new class or field is covered without a change here.

// It has been through a pack.
World senseless_world(Random& random);
State senseless_state(const World& world, Tick tick, Random& random);

}  // namespace handfast::test
