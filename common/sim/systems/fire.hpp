#pragma once

#include "common/level/damage_effect.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

DamageEffect effect_of(const World& world, const Blast& blast);

// With the damage effect that the world gives this place.
void start_fire(const TickContext& tick, EntityId id, Place place);

// Deals this tick's share of every damage effect, and burns what they reach.
void burn(const TickContext& tick);

}  // namespace handfast
