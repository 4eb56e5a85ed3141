#pragma once

#include "client/render/frame.hpp"
#include "client/render/patch.hpp"
#include "common/level/world.hpp"

namespace handfast::render {

// Enemies and allies, from their breeds' rows. Like runners they are inked `figures`, so that no
// mist or darkness hides an attack. Their shadows and lights go in `props`.
void model_enemies(Mesh& figures, Patch& props, const World& world, const Frame& frame,
                   const View& view, float clock);

}  // namespace handfast::render
