#pragma once

#include "client/render/sprites.hpp"

namespace handfast::render {

// How finely scenery is modelled. Each has the same outline.
enum class Detail : std::uint8_t { Sketch, Coarse, Fine };

// A pool of light. Pools that touch merge into one.
struct Light {
  vec3 centre{};
  Colour colour = palette::kLamplight;
  float radius = 5.5F;
  float strength = 1;
};

using Lights = std::vector<Light>;

// Some of the picture, in world space: solid shapes, and the glows and lights that go with them.
struct Patch {
  Mesh mesh;
  Sprites sprites;
  Lights lights;
};

// Names a patch that never changes, so that it can be built when first seen, and then kept.
struct Parcel {
  enum class Kind : std::uint8_t { Stretch, Hall, Landmark, Ward, Hill, Causeway };

  Kind kind{};
  glm::ivec2 index{};
  Bounds bounds;    // generous
  float reach = 0;  // the distance at which it has faded away
};

}  // namespace handfast::render
