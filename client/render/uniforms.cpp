#include "client/render/uniforms.hpp"

#include <utility>
#include <vector>

#include "client/render/street/roadway.hpp"

namespace handfast::render {
namespace {

// From the camera's upper left wherever it stands, so that no bend is lit from behind.
constexpr vec3 kKeyLight{-0.62F, 0.56F, 0.55F};

vec4 as_vector(Colour colour, float last = 0) {
  return {colour.red, colour.green, colour.blue, last};
}

void choose_lights(SceneUniforms& scene, const Lights& lights, const View& view, std::size_t most) {
  constexpr float kFadeTiles = 4;
  const vec3 focus = view.eye.point(vec3{view.aside, view.shift, -1} * view.distance);
  std::vector<std::pair<float, const Light*>> ranked;
  for (const Light& light : lights) {
    if (light.strength <= 0 || light.radius <= 0) continue;
    if (!view.sees({light.centre - light.radius, light.centre + light.radius})) continue;
    ranked.emplace_back(distance(light.centre, focus) - 2 * light.radius, &light);
  }
  std::ranges::sort(ranked);

  // A light dims before another takes its place.
  const std::size_t count = std::min(ranked.size(), most);
  const float cut_off = count < ranked.size() ? ranked[count].first : View::kFar;
  for (std::size_t i = 0; i < count; ++i) {
    const Light& light = *ranked[i].second;
    const float fade = ease(cut_off, cut_off - kFadeTiles, ranked[i].first) *
                       ease(2.5F, 2, distance(light.centre, view.eye.origin) / view.distance);
    scene.light_sights[i] = {light.centre - view.eye.origin, 1 / (light.radius * light.radius)};
    scene.light_colours[i] = as_vector(light.colour, light.strength * fade);
  }
  scene.light_count = static_cast<std::int32_t>(count);
}

// In a bend the camera looks down on the city, so the veil starts lower and is thinner.
vec3 veil_for(const View& view) {
  const float top = glm::mix(0.045F, 0.01F, view.turning);
  const float bottom = glm::mix(-0.15F, -0.3F, view.turning);
  return {1 / (bottom - top), top / (top - bottom), glm::mix(0.72F, 0.6F, view.turning)};
}

}  // namespace

Viewport viewport_of(const Pane& pane, glm::ivec2 picture) {
  const glm::ivec2 from{round(pane.corner * vec2{picture})};
  const glm::ivec2 to{round((pane.corner + pane.size) * vec2{picture})};
  return {{from.x, picture.y - to.y}, max(to - from, 1)};
}

vec3 key_light_of(const View& view) { return view.eye.direction(normalize(kKeyLight)); }

SceneUniforms uniforms_for(const World& world, const Setting& setting, const MovingParts& parts,
                           Viewport viewport, float clock, std::size_t most_lights) {
  const View& view = setting.pane.view;
  View from_origin = view;
  from_origin.eye.origin = {};
  const vec2 middle{view.aside, view.shift};
  const vec2 ray_per_pixel = 2.0F * view.spread / vec2{viewport.size};
  const Station runner = station_at(world, setting.spot);
  const Air& air = setting.air;

  SceneUniforms scene{
      .sight_to_clip = from_origin.matrix(),
      .eye = view.eye.origin,
      .focus_depth = view.distance,
      .forward = -view.eye.outward(),
      .turning = view.turning,
      .key_light = key_light_of(view),
      .clear_depth = 0.4F * view.distance,
      .ray_per_pixel = ray_per_pixel,
      .ray_at_corner = middle - view.spread - ray_per_pixel * vec2{viewport.corner},
      .moon = setting.pane.moon,
      .street_reach = Roadway::kReach,
      .veil = veil_for(view),
      .clock = clock,
      .street_back = {runner.outward(), runner.local(view.eye.origin).z - kStreetBack},
      .pane_rays = {middle, view.spread},
      .air = {as_vector(air.zenith), as_vector(air.mid_sky), as_vector(air.horizon),
              as_vector(air.depths)},
  };
  for (std::size_t i = 0; i < std::min(parts.gloom.boxes.size(), SceneUniforms::kDarkBoxes); ++i) {
    const DarkBox& box = parts.gloom.boxes[i];
    scene.dark_boxes[i] = {box.least, box.most};
    scene.dark_strengths[i] = {box.strength, box.has_hall ? 0 : box.strength, 0, 0};
  }
  choose_lights(scene, parts.props.lights, view, most_lights);
  return scene;
}

}  // namespace handfast::render
