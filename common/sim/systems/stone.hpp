#pragma once

#include "common/sim/tick.hpp"
#include "common/sim/trace.hpp"

namespace handfast {

// Where a stone potion has broken on a solid. It takes hold on masonry, and on other stone.
void plant_stone(const TickContext& tick, EntityId id, StreetId street, const Touch& touch);

// With all that is built on it. Does nothing if the entity is not an outcrop.
void break_stone(const TickContext& tick, EntityId id);
// Returns whether there was any. The caller gathers the solids again.
bool break_stone_in(const TickContext& tick, StreetId street, Box box);

// Grows, cracks and crumbles. It runs once every body has its place for this tick, so that stone
// never ends a tick overlapping one.
void tend_stone(const TickContext& tick);

}  // namespace handfast
