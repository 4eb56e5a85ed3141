#pragma once

#include "client/render/dice.hpp"
#include "client/render/modeller.hpp"
#include "client/render/patch.hpp"

// What gives each district its skyline. All stand on their modeller's origin, in its paint.

namespace handfast::render {

void model_dome(const Modeller& model, float radius, Detail detail);
void model_spire(const Modeller& model, float radius, Detail detail);
// A round turret under a shallow cap.
void model_turret(const Modeller& model, float radius, Colour cap, Detail detail);
void model_hipped_roof(const Modeller& model, vec2 size);
void model_battlements(const Modeller& model, vec2 size, Detail detail);

// These two choose their own paint.
void model_cypresses(const Modeller& model, float height, Detail detail, Dice& dice);
void model_blossom_tree(const Modeller& model, float height, Detail detail, Dice& dice);

}  // namespace handfast::render
