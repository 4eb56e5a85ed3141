#include "client/render/uniforms.hpp"

#include "client/render/sky.hpp"
#include "client/render/street/roadway.hpp"

namespace handfast::render {
namespace {

// From the camera's upper left wherever it stands, so that no bend is lit from behind.
constexpr vec3 kKeyLight{-0.62F, 0.56F, 0.55F};

std::array<vec4, SceneUniforms::kLamps> nearest_lamps(std::span<const vec3> lamps, vec3 focus) {
  constexpr float kFadeTiles = 5;
  const auto range = [&](vec3 lamp) { return distance(lamp, focus); };
  std::array<vec3, SceneUniforms::kLamps + 1> nearest{};
  const auto found = static_cast<std::size_t>(
      std::partial_sort_copy(lamps.begin(), lamps.end(), nearest.begin(), nearest.end(),
                             [&](vec3 a, vec3 b) { return range(a) < range(b); }) -
      nearest.begin());

  // A lamp dims before another takes its place.
  const float cut_off = found == nearest.size() ? range(nearest.back()) : View::kFar;
  std::array<vec4, SceneUniforms::kLamps> chosen{};
  for (std::size_t i = 0; i < std::min(found, chosen.size()); ++i) {
    chosen[i] = {nearest[i], ease(cut_off, cut_off - kFadeTiles, range(nearest[i]))};
  }
  return chosen;
}

// In a bend the camera looks down on the city, so the veil starts lower and is thinner.
vec4 veil_for(const View& view) {
  const float top = glm::mix(0.045F, 0.01F, view.turning);
  const float bottom = glm::mix(-0.15F, -0.3F, view.turning);
  return {1 / (bottom - top), top / (top - bottom), glm::mix(0.72F, 0.6F, view.turning), 0};
}

}  // namespace

SceneUniforms uniforms_for(const View& view, vec2 size, std::span<const vec3> lamps) {
  return {
      .view_projection = view.matrix(),
      .eye = view.eye.origin,
      .focus_depth = view.distance,
      .forward = -view.eye.outward(),
      .turning = view.turning,
      .key_light = view.eye.direction(normalize(kKeyLight)),
      .clear_depth = 0.4F * view.distance,
      .ray_per_pixel = 2.0F * view.spread / size,
      .ray_at_corner = vec2{0, view.shift} - view.spread,
      .moon = moon_ray(view),
      .street_reach = Roadway::kReach,
      .veil = veil_for(view),
      .lamps = nearest_lamps(lamps, view.eye.point(vec3{0, view.shift, -1} * view.distance)),
  };
}

}  // namespace handfast::render
