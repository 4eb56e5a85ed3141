#pragma once

#include <optional>
#include <span>

#include "client/render/palette.hpp"
#include "client/render/particles/atlas.hpp"
#include "client/render/space.hpp"

// What each kind of event looks like. Lengths are in tiles, and times in seconds.

namespace handfast::render {

// Particles of one sort, flung all round. An event may have several.
struct Spray {
  EventKind kind{};
  Flipbook book{};
  int count = 0;
  std::optional<Colour> colour;  // or else that of the runner whose event it is
  float height = 0;              // above the event's place
  vec2 pace{};                   // along the street and upwards
  float lift = 0;                // added to the upward pace
  float weight = 0;              // its acceleration downwards
  float radius = 0;
  float life = 0;
};

// What an event does to the whole picture.
struct Jolt {
  EventKind kind{};
  float shake = 0;
  Colour flash;
  float flash_radius = 0;
};

std::span<const Spray> sprays();
std::span<const Jolt> jolts();

}  // namespace handfast::render
