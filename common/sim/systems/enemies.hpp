#pragma once

#include "common/sim/tick.hpp"

// The life of enemies and allies: when they exist, and their part in each phase of a tick.

namespace handfast {

// Each decides, and then moves. The runners have moved already, so no seat is seen first.
void move_enemies(const TickContext& tick);

// Blows and stings.
void harm_runners(const TickContext& tick);

// After streets have woken and slept: gives each awake street its enemies, takes them from sleeping
// ones, and moves clear any that something has appeared around.
void muster_enemies(const TickContext& tick);

// Those that are awake and not beaten begin again, whole, where they were placed.
void reset_enemies(const TickContext& tick);
void reset_local_enemies(const TickContext& tick);

// A global one from a save or from before a reload. An edit that lowers its health does not beat
// it.
Enemy resumed_enemy(const Object& object, Enemy enemy, Place place);

void beat_enemy(const TickContext& tick, const Object& object, Enemy& enemy);

}  // namespace handfast
