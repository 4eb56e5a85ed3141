#pragma once

#include <vector>

#include "client/render/mesh.hpp"
#include "client/render/particles/atlas.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// A page of the atlas that faces the camera.
struct Particle {
  vec3 centre{};
  float radius = 0;
  Colour colour;
  Flipbook book{};
  float age = 0;  // from 0 to 1 through its book
  float roll = 0;
  float opacity = 1;
};

using Particles = std::vector<Particle>;

// A quad for each, all in one mesh.
Mesh batch_particles(const View& view, const Particles& particles);

}  // namespace handfast::render
