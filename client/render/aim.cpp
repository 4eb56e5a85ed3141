#include "client/render/aim.hpp"

namespace handfast::render {

// Newton's method, on the planes that touch the street. Where the line misses a street that bends
// away, the last plane that it met stands in.
std::optional<Spot> spot_under(const World& world, const View& view, vec2 point, Spot near) {
  constexpr int kSteps = 8;
  constexpr float kLongestStep = 60;
  const vec3 sight = view.eye.direction({point * view.spread + vec2{view.aside, view.shift}, -1});
  std::optional<Spot> found;
  for (int step = 0; step < kSteps; ++step) {
    const Station station = station_at(world, near.street, near.position);
    const vec3 eye = station.local(view.eye.origin);
    const vec3 way = Station{{}, station.along}.local(sight);
    if (way.z > -0.2F || eye.z <= 0) break;
    near.position += clamp(vec2{eye - way * (eye.z / way.z)}, -kLongestStep, kLongestStep);
    found = near;
  }
  return found;
}

}  // namespace handfast::render
