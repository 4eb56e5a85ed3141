#pragma once

#include "client/render/frame.hpp"
#include "client/render/props/layers.hpp"

// Paper lanterns, which no other light of the city looks like.

namespace handfast::render {

// It bobs on its spot. Once found, it flies up and leaves only its outline.
void model_keepsake(const Layers& layers, const World& world, const Object& keepsake,
                    const Frame& frame, float clock);

// At the ending, those that were found rise round the pair, and the city sends up its own.
void model_rising_lanterns(const Layers& layers, const World& world, const Frame& frame,
                           float clock);

}  // namespace handfast::render
