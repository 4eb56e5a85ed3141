#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "client/render/stage.hpp"

namespace handfast::render {

// The Scene block of assets/shaders/common.glsl, in the std140 layout.
struct SceneUniforms {
  static constexpr std::size_t kLights = 12;
  static constexpr std::size_t kThriftyLights = 6;  // with PER_VERTEX
  static constexpr std::size_t kDarkBoxes = 3;

  mat4 sight_to_clip{};
  mat4 sight_to_shadow{};
  vec3 eye{};
  float focus_depth = 0;
  vec3 forward{};
  float turning = 0;
  vec3 key_light{};
  float clear_depth = 0;
  vec2 ray_per_pixel{};
  vec2 ray_at_corner{};
  vec2 moon{};
  float street_reach = 0;
  std::int32_t light_count = 0;
  vec3 veil{};
  float clock = 0;
  vec4 street_back{};
  vec4 pane_rays{};
  std::array<vec4, 4> air{};
  std::array<vec4, kDarkBoxes> dark_boxes{};
  std::array<vec4, kDarkBoxes> dark_strengths{};
  std::array<vec4, kLights> light_sights{};
  std::array<vec4, kLights> light_colours{};
};
static_assert(sizeof(SceneUniforms) ==
              320 + 32 * (SceneUniforms::kDarkBoxes + SceneUniforms::kLights));

// A pane's pixels, from the bottom left of the picture as OpenGL counts them.
struct Viewport {
  glm::ivec2 corner{};
  glm::ivec2 size{};
};

Viewport viewport_of(const Pane& pane, glm::ivec2 picture);

// Towards the light that the white city is lit by.
vec3 key_light_of(const View& view);

// Leaves sight_to_shadow to the shadow map. Only the `most_lights` that matter most to the pane are
// kept.
SceneUniforms uniforms_for(const World& world, const Setting& setting, const MovingParts& parts,
                           Viewport viewport, float clock,
                           std::size_t most_lights = SceneUniforms::kLights);

}  // namespace handfast::render
