#pragma once

#include <array>
#include <span>

#include "client/render/view.hpp"

namespace handfast::render {

// The Scene block of assets/shaders/common.glsl, in the std140 layout.
struct SceneUniforms {
  static constexpr std::size_t kLamps = 8;

  mat4 view_projection{};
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
  float padding = 0;
  vec4 veil{};
  std::array<vec4, kLamps> lamps{};
};
static_assert(sizeof(SceneUniforms) == 160 + 16 * SceneUniforms::kLamps);

// `size` is in pixels. Only the lamps nearest the middle of the picture cast light.
SceneUniforms uniforms_for(const View& view, vec2 size, std::span<const vec3> lamps);

}  // namespace handfast::render
