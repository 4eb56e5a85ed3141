#pragma once

#include "client/render/gpu.hpp"

namespace handfast::render {

// The shaders of assets/shaders, in each form that a picture uses.
struct Programs {
  Program shadow, street, dissolving_street, hall, far_street, city, sky, stretch, murk, water;
  Program sprite, particle, spirit, outline, figure;

  // With `per_vertex`, air and light are worked out at vertices and not at pixels.
  [[nodiscard]] Result<> link(bool per_vertex);
};

}  // namespace handfast::render
