#pragma once

#include <vector>

#include "client/render/moment.hpp"
#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"
#include "client/render/street/neighbourhood.hpp"

namespace handfast::render {

// The part of a picture that a dark place covers, as rays: to the right and up, at a depth of 1.
struct DarkBox {
  vec2 least{};
  vec2 most{};
  float strength = 0;
  bool has_hall = false;
};

// All that dark places add to one picture.
struct Gloom {
  std::vector<DarkBox> boxes;  // the nearest first
  Mesh water;

  [[nodiscard]] bool hides_city(const View& view) const;
};

// From 0 in the open to 1 well inside a dark place.
float darkness_at(const World& world, Spot spot);

Gloom gloom_in(const World& world, const Neighbourhood& neighbourhood, const View& view);

// Dust that drifts round a spot in the dark, and shows only where a light falls on it.
void add_motes(Particles& particles, const World& world, Spot spot, const Lights& lights,
               float clock);

}  // namespace handfast::render
