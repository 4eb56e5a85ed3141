#pragma once

#include "client/render/frame.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// The arches of the alleys and gates of awake streets, and the motes that sink into their drops.
void model_ways(Patch& patch, const World& world, const Frame& frame, const View& view,
                float clock);

}  // namespace handfast::render
