#pragma once

#include "client/render/sprites.hpp"

namespace handfast::render {

// How finely scenery is modelled. Each has the same outline.
enum class Detail : std::uint8_t { Sketch, Coarse, Fine };

// Some of the picture, in world space: solid shapes, and the glows that go with them.
struct Patch {
  Mesh mesh;
  Sprites sprites;
};

// Names a patch that never changes, so that it can be built when first seen, and then kept.
struct Parcel {
  enum class Kind : std::uint8_t { Stretch, Landmark, District, Hill, Causeway };

  Kind kind{};
  glm::ivec2 index{};
  Bounds bounds;    // generous
  float reach = 0;  // the distance at which it has faded away
};

}  // namespace handfast::render
