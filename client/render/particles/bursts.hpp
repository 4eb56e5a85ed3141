#pragma once

#include "client/render/frame.hpp"
#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"

// What the frame's recent events show. Nothing is remembered: all of it is a function of an event's
// identity, place and age, so a seek restores it and a rollback cannot double it.

namespace handfast::render {

void add_bursts(Particles& particles, Lights& flashes, const World& world, const Frame& frame);

// How far the picture is knocked aside, in tiles, for a camera that looks at `focus`.
vec2 shake_at(vec3 focus, const World& world, const Frame& frame);

}  // namespace handfast::render
