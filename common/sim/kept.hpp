#pragma once

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// What outlasts a street's sleep. Sleeping, restarting and saving all ask here.

namespace handfast {

bool is_timed_target(const Object& object);

// Whether it stays on once it is, whatever is restarted: a flag, a line or a keepsake.
bool is_for_good(const Object& object);

// Whether its Device never resets: it is global, or it is a switch that something global relies on.
bool is_kept(const World& world, const Object& object);

// Whether its Device would outlast its street's sleep now. Besides what is kept, that is a switch
// that a flag holds, a plate or a prop under a global crate, and a timer whose wires are on.
bool is_remembered(const World& world, const State& state, const Object& object);

bool is_pressed_by_global_crates(const World& world, const State& state, const Object& plate);
bool bears_global_crate(const World& world, const State& state, const Object& prop);

// Whether both runners have reached this checkpoint.
bool is_unlocked(const State& state, EntityId checkpoint);

DeviceSetting setting_of(const Object& object, const Device& device, Tick now);
// A device that has been so for a long time.
Device settled_device(const Object& object, DeviceSetting setting, Tick now);

}  // namespace handfast
