#include "client/render/sprites.hpp"

namespace handfast::render {

void add_sprites(Mesh& mesh, const View& view, const Sprites& sprites) {
  const vec3 along = view.eye.along;
  for (const Sprite& sprite : sprites) {
    const float reach = std::max(sprite.radii.x, sprite.radii.y);
    const vec3 local = view.eye.local(sprite.centre);
    const vec2 off_middle = abs(vec2{local} + vec2{view.aside, view.shift} * local.z);
    if (local.z > 0 || any(greaterThan(off_middle, reach - view.spread * local.z))) continue;

    const vec2 way = sprite.roll == 0 ? vec2{1, 0} : unit(sprite.roll);
    const vec3 across = (along * way.x + kUp * way.y) * sprite.radii.x;
    const vec3 up = (kUp * way.x - along * way.y) * sprite.radii.y;
    // A sprite is not lit, so its normal carries its opacity, how much of that hides what is behind
    // it, and the radius of a hard edge.
    const vec3 style{sprite.opacity, sprite.shape == SpriteShape::Glow ? 0.45F : 1.0F,
                     sprite.shape == SpriteShape::Disc ? reach : 0.0F};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    Vertex vertex{.normal = style, .colour = to_bytes(sprite.colour)};
    for (const vec2 corner : {vec2{-1, -1}, vec2{1, -1}, vec2{1, 1}, vec2{-1, 1}}) {
      vertex.position = sprite.centre + across * corner.x + up * corner.y;
      vertex.pattern = corner;
      mesh.vertices.push_back(vertex);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
}

}  // namespace handfast::render
