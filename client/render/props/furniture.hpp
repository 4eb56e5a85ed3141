#pragma once

#include "client/render/modeller.hpp"
#include "client/render/sprites.hpp"

// Props that keep their shape. Each stands on its modeller's origin.

namespace handfast::render {

void model_crate(const Modeller& model, vec2 size, bool heavy);
void model_checkpoint(const Modeller& model, float clock, bool lit);
// Returns where its flame is.
vec3 light_checkpoint(const Modeller& model, Sprites& sprites, float clock);
void model_ladder(const Modeller& model, vec2 size);
void model_post(const Modeller& model);

}  // namespace handfast::render
