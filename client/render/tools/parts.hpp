#pragma once

#include "client/render/modeller.hpp"
#include "client/render/moment.hpp"
#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"

// The parts of model_tools.

namespace handfast::render {

// Stone's green also marks the masonry that it takes hold on.
constexpr Colour kFlame = rgb(0xFF6A2B);
constexpr Colour kFlameHeart = rgb(0xFFE9A0);
constexpr Colour kQuickstone = rgb(0xA6EB5E);

void model_projectiles(Patch& patch, const World& world, const Frame& frame);
void add_aiming_arc(Sprites& overlay, const World& world, const Frame& frame, Seat seat);

void model_blasts(Patch& patch, Particles& particles, const World& world, const Frame& frame);
// One tongue of fire, standing on a point.
void add_flame(Sprites& sprites, const Station& station, vec3 foot, float size, float flicker);

void model_outcrops(Patch& patch, const World& world, const Frame& frame);

// Masonry, targets, thickets, and the signs that a prop burns or can be shot.
void model_marks(Patch& patch, const World& world, const Object& object, const Frame& frame,
                 float clock);

}  // namespace handfast::render
