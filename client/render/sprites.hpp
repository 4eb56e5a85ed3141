#pragma once

#include "client/render/mesh.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

enum class SpriteShape : std::uint8_t {
  Glow,   // soft, and adds light
  Cloud,  // soft
  Disc,
};

// A soft round thing that faces the camera.
struct Sprite {
  vec3 centre{};
  vec2 radii{};
  Colour colour;
  float opacity = 1;
  SpriteShape shape = SpriteShape::Glow;
  float roll = 0;
};

using Sprites = std::vector<Sprite>;

// Adds a quad for each sprite in view.
void add_sprites(Mesh& mesh, const View& view, const Sprites& sprites);

}  // namespace handfast::render
