#pragma once

#include "client/render/patch.hpp"
#include "client/render/runners/cast.hpp"

namespace handfast::render {

// The size of the lantern in a runner's hand: 0 for none, 1 for the small one that anyone takes out
// in the dark, and more for one from a stand.
float lantern_size(const World& world, const Runner& runner, Spot spot);

// What a runner's lantern casts.
void add_carried_light(Patch& patch, const Figure& figure);

}  // namespace handfast::render
