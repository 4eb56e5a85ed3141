#pragma once

#include "client/render/street/masonry.hpp"

// What a runner touches: floors, walls, ceilings and thorns. All is in street space.

namespace handfast::render {

constexpr float kLipThickness = 0.24F;

// A paved slab with a white lip, whose top runs from left to right.
struct Slab {
  vec2 from{};
  vec2 to{};
  float thickness = kLipThickness;
  float front = kStreetFront + 0.12F;
  float back = kStreetBack - 0.08F;
  Colour paving = palette::kPaving;
  Colour lip = palette::kLip;
  float slice = 1;  // the longest that a straight piece of it may be
};

Slab slab_of(Material material, vec2 from, vec2 to);
void model_slab(const Modeller& model, const Slab& slab);
// Open scrollwork under a slab, to show that a runner can jump up through it.
void model_ironwork(const Modeller& model, const Slab& slab);

// Like Modeller::box, but cut at every tile so that it can bend.
void model_beam(const Modeller& model, vec3 min, vec3 max);

void model_edges(Mesh& mesh, const Street& street, Stretch stretch);
void model_hazards(Mesh& mesh, const Street& street, Stretch stretch);

}  // namespace handfast::render
