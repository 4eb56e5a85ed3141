#include "client/render/shadow_map.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace handfast::render {
namespace {

constexpr GLsizei kTexels = 3072;
constexpr float kRadius = 150;  // tiles
constexpr float kTexel = 2 * kRadius / kTexels;

}  // namespace

ShadowMap::ShadowMap() : depths_{make_texture(GL_LINEAR)}, framebuffer_{make_framebuffer()} {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, kTexels, kTexels, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_SHORT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  GLint bound = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_.get(), 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(bound));
}

mat4 ShadowMap::follow(const View& view, vec3 key_light) {
  const mat4 facing = glm::lookAt(vec3{0}, -key_light, kUp);
  // The texels stay put on the houses near the street as the camera moves, or edges would crawl.
  const vec3 centre = view.eye.point({0, 0, -view.distance});
  slip_ = mod(slip_ + vec2{facing * vec4{centre - last_centre_, 0}}, kTexel);
  last_centre_ = centre;
  const vec3 ahead{facing * vec4{-view.eye.outward() * view.distance, 0}};
  const vec3 further{facing * vec4{-view.eye.outward() * 0.8F * kRadius, 0}};
  const vec3 middle = ahead + further - vec3{slip_, 0};
  return glm::ortho(-kRadius, kRadius, -kRadius, kRadius, -2 * kRadius, 2 * kRadius) *
         translate(mat4{1}, -middle) * facing;
}

void ShadowMap::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  glViewport(0, 0, kTexels, kTexels);
  glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace handfast::render
