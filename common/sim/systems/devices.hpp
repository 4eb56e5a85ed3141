#pragma once

#include "common/sim/prompts.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// Switches first, then timers and flags, then what they drive, so that a wire carries within one
// tick.
void update_devices(const TickContext& tick);

bool is_powered(const State& state, const Object& object);
// Powered, or with no wires to wait for.
bool is_armed(const State& state, const Object& object);
// The only ways to change a device, so that flags and restarts know of it.
void switch_to(const TickContext& tick, const Object& object, bool on);
void snap(const TickContext& tick, const Object& object);

// For a street that wakes: a door or a bridge whose wires are on is already open or out, a bridge
// whose switch has cut it hangs, and what a flag holds is already solved.
void settle_device(const TickContext& tick, const Object& object);

// Whether one of the switches that an object is wired to came on during this tick.
bool has_just_come_on(const TickContext& tick, const Object& object, Property port);
bool is_plate_pressed(const TickContext& tick, const Object& plate);

const Object* object_within_reach(const World& world, const Runner& runner, ObjectClass kind);

void prompt_switches(const Solids& solids, const State& state, const Runner& runner,
                     Prompts& prompts);

}  // namespace handfast
