#include "client/render/particles/particle.hpp"

namespace handfast::render {

Mesh batch_particles(const View& view, const Particles& particles) {
  Mesh mesh;
  for (const Particle& particle : particles) {
    // They are drawn over all else, which only suits those near the street being followed.
    if (view.depth_of(particle.centre) > 2 * view.distance) continue;
    const vec2 way = unit(particle.roll) * particle.radius;
    const vec3 across = view.eye.direction({way.x, way.y, 0});
    const vec3 up = view.eye.direction({-way.y, way.x, 0});

    const float turned = std::clamp(particle.age, 0.0F, 0.999F) * (Atlas::kPages - 1);
    const vec2 page{std::floor(turned), static_cast<float>(particle.book)};
    const bool shines = particle.book == Flipbook::Spark || particle.book == Flipbook::Flame;
    // As for a sprite, the normal carries the opacity and how much of that hides what is behind.
    const vec3 style{particle.opacity, shines ? 0.7F : 1.0F, turned - page.x};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const vec2 corner : {vec2{-1, -1}, vec2{1, -1}, vec2{1, 1}, vec2{-1, 1}}) {
      mesh.vertices.push_back({particle.centre + across * corner.x + up * corner.y, style,
                               (page + (corner + 1.0F) / 2.0F) / vec2{Atlas::kPages, Atlas::kBooks},
                               to_bytes(particle.colour)});
    }
    mesh.indices.insert(mesh.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  return mesh;
}

}  // namespace handfast::render
