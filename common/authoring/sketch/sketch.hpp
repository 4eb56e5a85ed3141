#pragma once

#include <optional>

#include "common/authoring/sketch/sheet.hpp"
#include "common/level/world.hpp"

// Diagrams of a world as the simulation has it, to review a level by.

namespace handfast::sketch {

// A diagram that would pass these is drawn at a smaller scale.
constexpr double kMaxSide = 16'000;  // pixels
constexpr double kMaxPixels = 16'000'000;

struct Framing {
  std::optional<double> scale;  // pixels a tile
  std::optional<double> from;   // the stretch of a street to show, which must not be empty
  std::optional<double> to;
};

// Terrain, solid edges, objects, wires, ways and names, from the side.
Sheet draw_street(const World& world, const Street& street, const Framing& framing = {});

// Every street, its checkpoints and its ways, from above.
Sheet draw_plan(const World& world, std::optional<double> scale = {});

// `wanted`, or as much less as keeps so many tiles within the limits.
double scale_that_fits(double wanted, PlanPoint tiles);

}  // namespace handfast::sketch
