#include "client/ui/canvas.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "client/ui/line_atlas.hpp"
#include "client/ui/typeface.hpp"

namespace handfast::ui {
namespace {

constexpr Point kLeastSize{960, 720};
constexpr float kLargerText = 1.25F;

constexpr const char* kVertexShader = R"(#version 330 core
uniform vec2 screen;
layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 quad_fill;
layout(location = 2) in vec4 quad_rim;
layout(location = 3) in vec3 shape_and_detail;
out vec2 corner;
flat out int shape;
flat out vec2 size, detail;
flat out vec4 fill, rim;
void main() {
  shape = int(shape_and_detail.x);
  size = rect.zw;
  detail = shape_and_detail.yz;
  fill = quad_fill;
  rim = quad_rim;
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 at = (rect.xy + corner * rect.zw) / screen;
  gl_Position = vec4(at.x * 2 - 1, 1 - at.y * 2, 0, 1);
})";

// Shapes are distances in pixels, which gives them smooth edges without multisampling.
constexpr const char* kFragmentShader = R"(#version 330 core
const int kBox = 0, kWash = 1, kArrow = 2, kHaze = 3, kLine = 4;
uniform sampler2D letters;
in vec2 corner;
flat in int shape;
flat in vec2 size, detail;
flat in vec4 fill, rim;
out vec4 colour;

float inside(float distance) { return clamp(0.5 - distance, 0, 1); }

void main() {
  vec2 half_size = size / 2;
  vec2 at = (corner - 0.5) * size;
  if (shape == kBox) {
    float radius = detail.x, rim_width = detail.y;
    vec2 beyond = abs(at) - half_size + radius;
    float distance = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - radius;
    float core = inside(distance + rim_width);
    colour = fill * core + rim * (inside(distance) - core);
  } else if (shape == kWash) {
    colour = fill * (1 - smoothstep(0.55, 1, corner.x)) * smoothstep(0, 0.18, corner.y);
  } else if (shape == kArrow) {
    vec2 turned = vec2(dot(at, detail), abs(at.x * detail.y - at.y * detail.x));
    float flank = dot(turned - vec2(0.8 * half_size.x, 0), vec2(0.5, 0.866));
    colour = fill * inside(max(flank, -turned.x - 0.4 * half_size.x));
  } else if (shape == kHaze) {
    vec2 strength = 1 - smoothstep(vec2(0.35, 0.15), vec2(1), abs(at) / half_size);
    colour = fill * strength.x * strength.y;
  } else if (shape == kLine) {
    float along = clamp(dot(at, detail) / max(dot(detail, detail), 1e-6), -1, 1);
    colour = fill * inside(length(at - along * detail) - (half_size.x - abs(detail.x) - 1));
  } else {
    colour = fill * texelFetch(letters, ivec2(detail + corner * size), 0).r;
  }
})";

Result<GLuint> link_program() {
  const GLuint program = glCreateProgram();
  const auto attach = [program](GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, kVertexShader);
  attach(GL_FRAGMENT_SHADER, kFragmentShader);
  glLinkProgram(program);

  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  std::array<char, 512> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  glDeleteProgram(program);
  return fail(std::string{"the graphics driver refused the menus' shader: "} + log.data());
}

std::array<float, 4> premultiplied(Colour colour) {
  const auto channel = [&](unsigned shift) {
    return static_cast<float>(colour.rgb >> shift & 0xFFU) / 255 * colour.alpha;
  };
  return {channel(16), channel(8), channel(0), colour.alpha};
}

}  // namespace

Result<std::unique_ptr<Canvas>> Canvas::create() {
  auto typeface = Typeface::load();
  if (!typeface) return fail(typeface.error());
  const auto program = link_program();
  if (!program) return fail(program.error());
  return std::make_unique<Canvas>(std::move(*typeface), *program);
}

Canvas::Canvas(std::unique_ptr<Typeface> typeface, unsigned program)
    : typeface_{std::move(typeface)}, atlas_{std::make_unique<LineAtlas>()}, program_{program} {
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  const auto attribute = [](GLuint location, GLint floats, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Quad),
                          reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(location, 1);
  };
  attribute(0, 4, offsetof(Quad, pixels));
  attribute(1, 4, offsetof(Quad, fill));
  attribute(2, 4, offsetof(Quad, rim));
  attribute(3, 3, offsetof(Quad, shape));
}

Canvas::~Canvas() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void Canvas::begin(int width_pixels, int height_pixels, bool larger_text) {
  const Point pixels{static_cast<float>(width_pixels), static_cast<float>(height_pixels)};
  scale_ = std::min(pixels.x / kLeastSize.x, pixels.y / kLeastSize.y);
  if (larger_text) scale_ *= kLargerText;
  size_ = from_pixels(pixels.x, pixels.y);

  glViewport(0, 0, width_pixels, height_pixels);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glActiveTexture(GL_TEXTURE0);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "screen"), pixels.x, pixels.y);
}

void Canvas::end() {
  flush();
  glDisable(GL_BLEND);
  typeface_->sweep();
}

void Canvas::box(Rect rect, const BoxStyle& style) {
  add(Shape::Box, in_pixels(rect), style.fill, {style.radius * scale_, style.rim_width * scale_},
      style.rim);
}

void Canvas::disc(Point centre, float radius, BoxStyle style) {
  style.radius = radius;
  box({centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, style);
}

void Canvas::wash(Rect rect, Colour colour) { add(Shape::Wash, in_pixels(rect), colour); }

void Canvas::haze(Rect rect, Colour colour) { add(Shape::Haze, in_pixels(rect), colour); }

void Canvas::line(Point from, Point to, float thickness, Colour colour) {
  // A pixel is spared all round for its smooth edge.
  const float margin = thickness / 2 + 1 / scale_;
  const Point span{to.x - from.x, to.y - from.y};
  add(Shape::Line,
      in_pixels({std::min(from.x, to.x) - margin, std::min(from.y, to.y) - margin,
                 std::abs(span.x) + 2 * margin, std::abs(span.y) + 2 * margin}),
      colour, {span.x * scale_ / 2, span.y * scale_ / 2});
}

void Canvas::arrow(Point centre, Point heading, float size, Colour colour) {
  add(Shape::Arrow, in_pixels({centre.x - size * 0.5F, centre.y - size * 0.5F, size, size}), colour,
      heading);
}

void Canvas::text(Point at, const std::string& text, const TextStyle& style) {
  if (text.empty()) return;
  auto lettering = atlas_->find(*typeface_, text, font_pixels(style.size));
  if (!lettering) {
    flush();
    atlas_->clear();
    lettering = atlas_->find(*typeface_, text, font_pixels(style.size)).value_or(Lettering{});
  }
  const auto width = static_cast<float>(lettering->width);
  const auto height = static_cast<float>(lettering->height);
  const Point source{static_cast<float>(lettering->x), static_cast<float>(lettering->y)};
  const float before = width * static_cast<float>(style.align) / 2;
  // On whole pixels, or the letters would blur.
  const Rect rect{std::round(at.x * scale_ - before), std::round(at.y * scale_ - height / 2), width,
                  height};
  const float drop = std::max(1.F, std::round(scale_ * 0.8F));

  // The shadow keeps pale letters legible against the pale city.
  add(Shape::Letters, {rect.x + drop, rect.y + drop, width, height},
      kInk.faded(0.85F * style.colour.alpha), source);
  add(Shape::Letters, rect, style.colour, source);
}

float Canvas::width_of(const std::string& text, float size) {
  return static_cast<float>(typeface_->width_of(text, font_pixels(size))) / scale_;
}

void Canvas::add(Shape shape, Rect pixels, Colour fill, Point detail, Colour rim) {
  quads_.push_back(
      {pixels, premultiplied(fill), premultiplied(rim), static_cast<float>(shape), detail});
}

void Canvas::flush() {
  if (quads_.empty()) return;
  glBindTexture(GL_TEXTURE_2D, atlas_->texture());
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads_.size() * sizeof(Quad)),
               quads_.data(), GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads_.size()));
  quads_.clear();
}

Rect Canvas::in_pixels(Rect rect) const {
  return {rect.x * scale_, rect.y * scale_, rect.width * scale_, rect.height * scale_};
}

int Canvas::font_pixels(float size) const {
  return std::max(1, static_cast<int>(std::lround(size * scale_)));
}

}  // namespace handfast::ui
