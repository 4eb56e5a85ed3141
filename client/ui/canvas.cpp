#include "client/ui/canvas.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "client/ui/typeface.hpp"

namespace handfast::ui {
namespace {

constexpr Point kLeastSize{960, 720};

constexpr const char* kVertexShader = R"(#version 330 core
uniform vec2 screen;
uniform vec4 rect;
out vec2 corner;
void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 at = (rect.xy + corner * rect.zw) / screen;
  gl_Position = vec4(at.x * 2 - 1, 1 - at.y * 2, 0, 1);
})";

// Shapes are distances in pixels, which gives them smooth edges without multisampling.
constexpr const char* kFragmentShader = R"(#version 330 core
const int kBox = 0, kWash = 1, kArrow = 2;
uniform int shape;
uniform vec4 rect, fill, rim;
uniform float radius, rim_width;
uniform vec2 heading;
uniform sampler2D letters;
in vec2 corner;
out vec4 colour;

float inside(float distance) { return clamp(0.5 - distance, 0, 1); }

void main() {
  vec2 half_size = rect.zw / 2;
  vec2 at = (corner - 0.5) * rect.zw;
  if (shape == kBox) {
    vec2 beyond = abs(at) - half_size + radius;
    float distance = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - radius;
    float core = inside(distance + rim_width);
    colour = fill * core + rim * (inside(distance) - core);
  } else if (shape == kWash) {
    colour = fill * (1 - smoothstep(0.4, 1, corner.x)) * smoothstep(0, 0.2, corner.y);
  } else if (shape == kArrow) {
    vec2 turned = vec2(dot(at, heading), abs(at.x * heading.y - at.y * heading.x));
    float flank = dot(turned - vec2(0.8 * half_size.x, 0), vec2(0.5, 0.866));
    colour = fill * inside(max(flank, -turned.x - 0.4 * half_size.x));
  } else {
    colour = fill * texture(letters, corner).a;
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

void set_premultiplied(GLint location, Colour colour) {
  const auto channel = [&](unsigned shift) {
    return static_cast<float>(colour.rgb >> shift & 0xFFU) / 255 * colour.alpha;
  };
  glUniform4f(location, channel(16), channel(8), channel(0), colour.alpha);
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
    : typeface_{std::move(typeface)}, program_{program} {
  glGenVertexArrays(1, &vertex_array_);
}

Canvas::~Canvas() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void Canvas::begin(int width_pixels, int height_pixels) {
  const Point pixels{static_cast<float>(width_pixels), static_cast<float>(height_pixels)};
  scale_ = std::min(pixels.x / kLeastSize.x, pixels.y / kLeastSize.y);
  size_ = from_pixels(pixels.x, pixels.y);

  glViewport(0, 0, width_pixels, height_pixels);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glActiveTexture(GL_TEXTURE0);
  glBindVertexArray(vertex_array_);
  glUseProgram(program_);
  glUniform2f(uniform("screen"), pixels.x, pixels.y);
}

void Canvas::end() {
  glDisable(GL_BLEND);
  typeface_->sweep();
}

void Canvas::box(Rect rect, const BoxStyle& style) {
  set_premultiplied(uniform("rim"), style.rim);
  glUniform1f(uniform("rim_width"), style.rim_width * scale_);
  glUniform1f(uniform("radius"), style.radius * scale_);
  draw(Shape::Box, in_pixels(rect), style.fill);
}

void Canvas::disc(Point centre, float radius, BoxStyle style) {
  style.radius = radius;
  box({centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, style);
}

void Canvas::wash(Rect rect, Colour colour) { draw(Shape::Wash, in_pixels(rect), colour); }

void Canvas::arrow(Point centre, Point heading, float size, Colour colour) {
  glUniform2f(uniform("heading"), heading.x, heading.y);
  draw(Shape::Arrow, in_pixels({centre.x - size / 2, centre.y - size / 2, size, size}), colour);
}

void Canvas::text(Point at, const std::string& text, const TextStyle& style) {
  const Lettering lettering = typeface_->letter(text, font_pixels(style.size));
  if (lettering.texture == 0) return;
  const auto width = static_cast<float>(lettering.width);
  const auto height = static_cast<float>(lettering.height);
  const float before = width * static_cast<float>(style.align) / 2;
  // On whole pixels, or the letters would blur.
  const Rect rect{std::round(at.x * scale_ - before), std::round(at.y * scale_ - height / 2), width,
                  height};
  const float drop = std::max(1.F, std::round(scale_));

  glBindTexture(GL_TEXTURE_2D, lettering.texture);
  // The shadow keeps pale letters legible against the pale city.
  draw(Shape::Letters, {rect.x + drop, rect.y + drop, width, height},
       kInk.faded(0.85F * style.colour.alpha));
  draw(Shape::Letters, rect, style.colour);
}

float Canvas::width_of(const std::string& text, float size) {
  return static_cast<float>(typeface_->width_of(text, font_pixels(size))) / scale_;
}

void Canvas::draw(Shape shape, Rect pixels, Colour fill) const {
  glUniform1i(uniform("shape"), static_cast<int>(shape));
  glUniform4f(uniform("rect"), pixels.x, pixels.y, pixels.width, pixels.height);
  set_premultiplied(uniform("fill"), fill);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

int Canvas::uniform(const char* name) const { return glGetUniformLocation(program_, name); }

Rect Canvas::in_pixels(Rect rect) const {
  return {rect.x * scale_, rect.y * scale_, rect.width * scale_, rect.height * scale_};
}

int Canvas::font_pixels(float size) const {
  return std::max(1, static_cast<int>(std::lround(size * scale_)));
}

}  // namespace handfast::ui
