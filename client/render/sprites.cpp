#include "client/render/sprites.hpp"

namespace handfast::render {

void add_sprites(Mesh& mesh, const View& view, const Sprites& sprites) {
  for (const Sprite& sprite : sprites) {
    const float reach = std::max(sprite.radii.x, sprite.radii.y);
    const vec3 local = view.eye.local(sprite.centre);
    const vec2 off_middle = abs(vec2{local} + vec2{view.aside, view.shift} * local.z);
    if (local.z > 0 || any(greaterThan(off_middle, reach - view.spread * local.z))) continue;

    const vec2 way = unit(sprite.roll);
    const vec3 across = view.eye.direction({way.x, way.y, 0}) * sprite.radii.x;
    const vec3 up = view.eye.direction({-way.y, way.x, 0}) * sprite.radii.y;
    // A sprite is not lit, so its normal carries its opacity, how much of that hides what is behind
    // it, and the radius of a hard edge.
    const vec3 style{sprite.opacity, sprite.shape == SpriteShape::Glow ? 0.45F : 1.0F,
                     sprite.shape == SpriteShape::Disc ? reach : 0.0F};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const vec2 corner : {vec2{-1, -1}, vec2{1, -1}, vec2{1, 1}, vec2{-1, 1}}) {
      mesh.vertices.push_back({sprite.centre + across * corner.x + up * corner.y, style, corner,
                               to_bytes(sprite.colour)});
    }
    mesh.indices.insert(mesh.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
  }
}

}  // namespace handfast::render
