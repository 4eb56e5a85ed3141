#include "client/render/view.hpp"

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
  const vec3 least = bounds.min - eye.origin;
  const vec3 most = bounds.max - eye.origin;
  // Whether any of it is on the inner side of a plane through the eye, by that plane's normal.
  const auto reaches = [&](float right, float up, float back) {
    const float x = eye.along.x * right - eye.along.z * back;
    const float z = eye.along.z * right + eye.along.x * back;
    return x * (x < 0 ? least.x : most.x) + up * (up < 0 ? least.y : most.y) +
               z * (z < 0 ? least.z : most.z) >=
           0;
  };
  return reaches(1, 0, aside - spread.x) && reaches(-1, 0, -aside - spread.x) &&
         reaches(0, 1, shift - spread.y) && reaches(0, -1, -shift - spread.y) && reaches(0, 0, -1);
}

}  // namespace handfast::render
