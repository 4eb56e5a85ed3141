#include "client/render/view.hpp"

#include <array>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

namespace handfast::render {

mat4 View::matrix() const {
  return glm::frustum((aside - spread.x) * kNear, (aside + spread.x) * kNear,
                      (shift - spread.y) * kNear, (shift + spread.y) * kNear, kNear, kFar) *
         inverse(eye.matrix());
}

std::optional<vec2> View::project(vec3 point) const {
  const vec3 local = eye.local(point);
  if (-local.z < kNear) return std::nullopt;
  return (vec2{local} / -local.z - vec2{aside, shift}) / spread;
}

bool View::sees(const Bounds& bounds) const {
  const std::array<vec3, 5> inward{{{1, 0, aside - spread.x},
                                    {-1, 0, -aside - spread.x},
                                    {0, 1, shift - spread.y},
                                    {0, -1, -shift - spread.y},
                                    {0, 0, -1}}};
  return std::ranges::all_of(inward, [&](vec3 side) {
    const vec3 normal = eye.direction(side);
    const vec3 deepest = mix(bounds.min, bounds.max, step(vec3{0}, normal));
    return dot(deepest - eye.origin, normal) >= 0;
  });
}

}  // namespace handfast::render
