#pragma once

#include "client/render/gpu.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// How far the city is from the key light, over the part of it that a view shows best.
class ShadowMap {
 public:
  ShadowMap();

  // From places measured from the view's eye to the map, from -1 to 1.
  [[nodiscard]] mat4 follow(const View& view, vec3 key_light);

  // Binds its framebuffer, and clears it.
  void begin() const;
  void bind_texture() const { glBindTexture(GL_TEXTURE_2D, depths_.get()); }

 private:
  GlName depths_;
  GlName framebuffer_;
  vec3 last_centre_{};
  vec2 slip_{};  // of the texels against the map's middle
};

}  // namespace handfast::render
