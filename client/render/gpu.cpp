#include "client/render/gpu.hpp"

#include <array>
#include <string>
#include <vector>

#include "client/render/shaders_generated.h"

namespace handfast::render {
namespace {

constexpr GLuint kSceneBinding = 0;

GlName attach_renderbuffer(GLenum attachment, GLenum format, int samples, glm::ivec2 size) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  return {name, [](GLuint old) { glDeleteRenderbuffers(1, &old); }};
}

std::string first_line_of_log(GLuint name, PFNGLGETSHADERINFOLOGPROC read_log) {
  std::array<char, 512> text{};
  read_log(name, text.size(), nullptr, text.data());
  const std::string log{text.data()};
  return log.substr(0, log.find('\n'));
}

Result<GlName> compile(GLenum stage, const char* defines, const char* source) {
  GlName shader{glCreateShader(stage), [](GLuint old) { glDeleteShader(old); }};
  const char* stage_line = stage == GL_VERTEX_SHADER ? "#define VERTEX_STAGE\n" : "";
  const std::array parts{"#version 330 core\n", stage_line,  defines,
                         shaders::common_glsl,  "#line 1\n", source};
  glShaderSource(shader.get(), parts.size(), parts.data(), nullptr);
  glCompileShader(shader.get());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    return fail("the graphics driver refused a shader: " +
                first_line_of_log(shader.get(), glGetShaderInfoLog));
  }
  return shader;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
const void* as_pointer(std::size_t offset) { return reinterpret_cast<const void*>(offset); }

void describe_attribute(GLuint location, GLint count, GLenum type, bool normalised,
                        std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, count, type, normalised ? GL_TRUE : GL_FALSE, sizeof(Vertex),
                        as_pointer(offset));
}

void fill(GLenum target, std::span<const std::byte> bytes, GLenum usage) {
  glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage);
}

}  // namespace

GlName make_buffer() {
  GLuint name = 0;
  glGenBuffers(1, &name);
  return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

GlName make_vertex_array() {
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

GlName make_framebuffer() {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

GlName make_texture(GLint shrinking_filter) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking_filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

GlName attach_colour_texture(glm::ivec2 size) {
  GlName texture = make_texture(GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.get(), 0);
  glBindTexture(GL_TEXTURE_2D, 0);
  return texture;
}

Result<Program> Program::link(const char* defines, const char* vertex, const char* fragment) {
  Program program;
  program.name_ = {glCreateProgram(), [](GLuint old) { glDeleteProgram(old); }};
  const GLuint name = program.name_.get();
  for (const Result<GlName>& shader : {compile(GL_VERTEX_SHADER, defines, vertex),
                                       compile(GL_FRAGMENT_SHADER, defines, fragment)}) {
    if (!shader) return fail(shader.error());
    glAttachShader(name, shader->get());
  }
  glLinkProgram(name);
  GLint linked = GL_FALSE;
  glGetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    return fail("the graphics driver could not link a shader: " +
                first_line_of_log(name, glGetProgramInfoLog));
  }
  glUniformBlockBinding(name, glGetUniformBlockIndex(name, "Scene"), kSceneBinding);
  return program;
}

UniformBlock::UniformBlock() : buffer_{make_buffer()} {}

void UniformBlock::bind(std::span<const std::byte> contents) const {
  glBindBufferBase(GL_UNIFORM_BUFFER, kSceneBinding, buffer_.get());
  fill(GL_UNIFORM_BUFFER, contents, GL_STREAM_DRAW);
}

GpuMesh::GpuMesh()
    : layout_{make_vertex_array()}, vertices_{make_buffer()}, indices_{make_buffer()} {
  glBindVertexArray(layout_.get());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.get());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.get());
  describe_attribute(0, 3, GL_FLOAT, false, offsetof(Vertex, position));
  describe_attribute(1, 3, GL_FLOAT, false, offsetof(Vertex, normal));
  describe_attribute(2, 2, GL_FLOAT, false, offsetof(Vertex, pattern));
  describe_attribute(3, 3, GL_UNSIGNED_BYTE, true, offsetof(Vertex, colour));
  describe_attribute(4, 1, GL_UNSIGNED_BYTE, false, offsetof(Vertex, finish));
}

void GpuMesh::upload(const Mesh& mesh, GLenum usage) {
  glBindVertexArray(layout_.get());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.get());
  fill(GL_ARRAY_BUFFER, std::as_bytes(std::span{mesh.vertices}), usage);
  fill(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{mesh.indices}), usage);
  count_ = static_cast<GLsizei>(mesh.indices.size());
}

void GpuMesh::draw() const {
  if (count_ == 0) return;
  glBindVertexArray(layout_.get());
  glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_INT, nullptr);
}

void GpuMesh::draw(std::span<const IndexRun> runs) const {
  if (runs.empty()) return;
  std::vector<GLsizei> counts;
  std::vector<const void*> starts;
  for (const IndexRun& run : runs) {
    counts.push_back(static_cast<GLsizei>(run.count));
    starts.push_back(as_pointer(run.first * sizeof(std::uint32_t)));
  }
  glBindVertexArray(layout_.get());
  glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                      static_cast<GLsizei>(runs.size()));
}

Canvas::Canvas(int samples) : samples_{samples} {}

Canvas::Target Canvas::make_target(int samples, bool with_depth) const {
  Target target{make_framebuffer()};
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer.get());
  if (samples_ > 0) {
    target.colour = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, size_);
  } else {
    target.colour = attach_colour_texture(size_);
  }
  if (with_depth) {
    target.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, size_);
  }
  return target;
}

void Canvas::begin(glm::ivec2 size) {
  if (size != size_) {
    size_ = size;
    drawn_ = make_target(samples_, true);
    if (samples_ > 0) {
      resolved_ = make_target(0, false);
    } else {
      flat_ = make_framebuffer();
      bind_without_depth();
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             drawn_.colour.get(), 0);
    }
  }
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.framebuffer.get());
  glViewport(0, 0, size.x, size.y);
}

void Canvas::blit(GLuint from, GLuint to) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

void Canvas::copy_to(GLuint framebuffer) const {
  if (samples_ > 0) blit(drawn_.framebuffer.get(), resolved_.framebuffer.get());
  blit((samples_ > 0 ? resolved_ : drawn_).framebuffer.get(), framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

}  // namespace handfast::render
