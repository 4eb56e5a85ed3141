#pragma once

#include <cstddef>

#include "common/sim/movement.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// More than this many awake are no error, but they cost an allocation.
constexpr std::size_t kUsualCrates = 256;

Build build_of(const Object& crate);

// Each after the one that it rests on, so that a stack moves as one.
void move_crates(const TickContext& tick);

// Brings back crates that fell out of the world, and those whose switch has just come on.
void recall_crates(const TickContext& tick);

// Puts a crate's body at this place, or as near to it as there is room.
void put_crate(const TickContext& tick, const Object& crate, Place place);

}  // namespace handfast
