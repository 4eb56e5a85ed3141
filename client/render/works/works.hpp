#pragma once

#include "client/render/frame.hpp"
#include "client/render/modeller.hpp"
#include "client/render/props/layers.hpp"

// The city's works: what earlier dreamers built into its streets.

namespace handfast::render {

// Masonry with plum quoins, which sheds dust as it moves.
void model_shifting_wall(const Layers& layers, const World& world, const Object& wall,
                         const Frame& frame);

// A rack from which the runners' lanterns hang while they do not carry them.
void model_lantern_stand(const Layers& layers, const World& world, const Object& stand,
                         const Frame& frame, float clock);

// A row of sparks until it is lit, and then a white lip like any other floor's.
void model_light_ledge(const Layers& layers, const World& world, const Object& ledge,
                       const Frame& frame, float clock);

// It stands on its modeller's origin.
void model_kerb(const Modeller& model, vec2 size);

}  // namespace handfast::render
