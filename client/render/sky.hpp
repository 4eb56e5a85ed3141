#pragma once

#include "client/render/sprites.hpp"

namespace handfast::render {

// Where the moon is: to the right and upwards, at a depth of 1. It drifts as the camera turns but
// never leaves the picture, since the road winds and the moon is too good to lose.
vec2 moon_ray(const View& view);

// Behind everything else: thin cloud and the moon's halo, which need few pixels.
void add_haze(Sprites& sprites, const View& view, vec2 moon, float clock);
// Before those: the stars and the moon.
void add_heavens(Sprites& sprites, const View& view, vec2 moon, float clock);

}  // namespace handfast::render
