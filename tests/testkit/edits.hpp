#pragma once

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Changes to a room between two ticks, made through the rules' own functions. One that would leave
// a state that play could not reach throws, and changes nothing.

namespace handfast::test {

void put_runner(const World& world, State& state, Seat seat, Place feet);
// A crate, an enemy or an ally.
void put_object(const World& world, State& state, const Object& object, Place foot);
// A flag or a lever.
void set_switch(const World& world, State& state, const Object& object, bool is_on);

}  // namespace handfast::test
