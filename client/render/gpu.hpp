#pragma once

#include <epoxy/gl.h>

#include <cstddef>
#include <span>
#include <utility>

#include "client/render/clusters.hpp"
#include "client/render/mesh.hpp"
#include "common/base/result.hpp"

// Owners of OpenGL's objects.

namespace handfast::render {

class GlName {
 public:
  using Release = void (*)(GLuint);

  GlName() = default;
  GlName(GLuint name, Release release) : name_{name}, release_{release} {}
  GlName(GlName&& other) noexcept { *this = std::move(other); }
  GlName& operator=(GlName&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~GlName() {
    if (name_ != 0) release_(name_);
  }

  [[nodiscard]] GLuint get() const { return name_; }

 private:
  GLuint name_ = 0;
  Release release_ = nullptr;
};

GlName make_buffer();
GlName make_vertex_array();
GlName make_framebuffer();
// Leaves it bound, and without pixels.
GlName make_texture(GLint shrinking_filter);

// To the bound framebuffer. Its bytes are in a window's order, which llvmpipe copies fastest.
GlName attach_colour_texture(glm::ivec2 size);

class Program {
 public:
  // Both stages begin with `defines`, and then assets/shaders/common.glsl.
  [[nodiscard]] static Result<Program> link(const char* defines, const char* vertex,
                                            const char* fragment);

  void use() const { glUseProgram(name_.get()); }

 private:
  GlName name_;
};

// The one uniform block that every program reads.
class UniformBlock {
 public:
  UniformBlock();

  void bind(std::span<const std::byte> contents) const;

 private:
  GlName buffer_;
};

class GpuMesh {
 public:
  GpuMesh();

  // `usage` is GL_STATIC_DRAW or GL_STREAM_DRAW.
  void upload(const Mesh& mesh, GLenum usage);
  void draw() const;
  void draw(std::span<const IndexRun> runs) const;

 private:
  GlName layout_;
  GlName vertices_;
  GlName indices_;
  GLsizei count_ = 0;
};

// A colour and a depth buffer to draw into, so that the window needs neither depth nor samples.
class Canvas {
 public:
  // No samples means no multisampling.
  explicit Canvas(int samples);

  void begin(glm::ivec2 size);
  // These two are only for one without samples. llvmpipe fills far faster where there is no depth.
  void bind_without_depth() const { glBindFramebuffer(GL_FRAMEBUFFER, flat_.get()); }
  void bind_texture() const { glBindTexture(GL_TEXTURE_2D, drawn_.colour.get()); }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  // Leaves `framebuffer` bound.
  void copy_to(GLuint framebuffer) const;

 private:
  struct Target {
    GlName framebuffer;
    GlName colour;
    GlName depth;
  };

  [[nodiscard]] Target make_target(int samples, bool with_depth) const;
  void blit(GLuint from, GLuint to) const;

  int samples_;
  glm::ivec2 size_{};
  Target drawn_;
  GlName flat_;
  Target resolved_;  // samples resolve only into their own format, which a window may not have
};

}  // namespace handfast::render
