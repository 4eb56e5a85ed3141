#pragma once

#include "client/render/patch.hpp"
#include "client/render/runners/cast.hpp"

namespace handfast::render {

// The blob on the floor beneath a runner.
void add_shadow(Sprites& sprites, const World& world, const Frame& frame, Seat seat,
                const View& view);

// Speed lines behind one who flies, and dots above one who waits for their player.
void add_signs(Sprites& sprites, const Runner& runner, const Figure& figure, float clock);

// The dotted arc of a launch that is being wound up.
void add_launch_arc(Sprites& sprites, const World& world, const State& state);

}  // namespace handfast::render
