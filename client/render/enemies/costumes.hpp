#pragma once

#include "client/render/enemies/bearing.hpp"
#include "client/render/modeller.hpp"

// The wardrobe that breeds choose from. Each piece stands on the origin and looks along x.

namespace handfast::render {

constexpr Colour kSteel = rgb(0xB9BEE6);
constexpr Colour kBrass = rgb(0xE8CFA0);

inline Colour cloth_of(const Costume& costume, const Bearing& bearing) {
  return bearing.is_flashing ? palette::kLip : rgb(costume.cloth);
}

// Its body, its head and its hat.
void model_garb(const Modeller& body, const Costume& costume, const Bearing& bearing);
// What it holds, and the arm that holds it. `reach` is how far its blow goes.
void model_gear(const Modeller& body, const Costume& costume, const Bearing& bearing, float reach);

}  // namespace handfast::render
