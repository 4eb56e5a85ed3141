#pragma once

#include <optional>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// Questions that pictures, bots and reports ask of a state.

namespace handfast {

// Where an object's foot is now, awake or asleep, moved or not.
Place locate(const World& world, const State& state, const Object& object);

// From one body's feet to another's, across a seam if need be. Nothing if they are further apart.
std::optional<Vec2> offset_between(const World& world, const Body& from, const Body& to);

// From 0 to 1: how far the reach or the wind-up has come. 0 when there is none.
Fixed reach_progress(const State& state);
Fixed wind_up_progress(const State& state);

// The feet of the runner being wound up for a launch, every tick from the launch until they land
// or `most` ticks have passed, if neither runner steers. Empty when no launch is coming.
std::vector<Place> launch_preview(const World& world, const State& state, Ticks most);

}  // namespace handfast
