#pragma once

#include "client/render/frame.hpp"
#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// Potions, shots, fire, stone and what they act on. The dotted arcs go in the overlay.
void model_tools(Patch& patch, Particles& particles, Sprites& overlay, const World& world,
                 const Frame& frame, const View& view, float clock);

}  // namespace handfast::render
