#pragma once

#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"

// The figure from the dream. She is half as tall again as a runner, bareheaded, and has no outline.

namespace handfast::render {

// The shares run from 0 to 1.
struct Apparition {
  Station feet;
  float heading = 1;  // from -1, down the street, to 1, up it; at 0 she faces the camera
  float running = 0;
  float looking_back = 0;
  float stride = 0;  // radians through the run
  float gone = 0;    // she dissolves from the feet up
};

void model_apparition(Mesh& spirits, const Apparition& her, float clock);

// Her halo, the light that she casts, and the motes that she sheds.
void add_radiance(Patch& patch, Particles& particles, const Apparition& her, float clock);

}  // namespace handfast::render
