#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client/ui/theme.hpp"
#include "common/base/result.hpp"

namespace handfast::ui {

class LineAtlas;
class Typeface;

// In units, from the top left. A picture is at least 960 by 720 units, whatever its pixels, or 768
// by 576 with larger text.
struct Point {
  float x = 0;
  float y = 0;
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] constexpr bool contains(Point point) const {
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
  }
  [[nodiscard]] constexpr Point middle() const { return {x + width / 2, y + height / 2}; }
};

struct BoxStyle {
  Colour fill{0, 0};
  Colour rim{0, 0};
  float rim_width = 0;
  float radius = 0;
};

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  float size = 18;
  Colour colour = kCream;
  Align align = Align::Left;
};

// Flat shapes and text over the picture, drawn in one call. Its OpenGL context must be current for
// all of its life.
class Canvas {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Canvas>> create();

  Canvas(std::unique_ptr<Typeface> typeface, unsigned program);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  // Drawing goes between these, into the bound framebuffer.
  void begin(int width_pixels, int height_pixels, bool larger_text);
  void end();

  [[nodiscard]] float width() const { return size_.x; }
  [[nodiscard]] float height() const { return size_.y; }
  [[nodiscard]] Point from_pixels(float x, float y) const { return {x / scale_, y / scale_}; }

  void box(Rect rect, const BoxStyle& style);
  void disc(Point centre, float radius, BoxStyle style);
  // Its colour fades out towards the right and the top.
  void wash(Rect rect, Colour colour);
  // Its colour fades out towards every edge.
  void haze(Rect rect, Colour colour);
  // With round ends.
  void line(Point from, Point to, float thickness, Colour colour);
  // An arrowhead. `heading` has length 1.
  void arrow(Point centre, Point heading, float size, Colour colour);
  // `at.y` is the middle of the line.
  void text(Point at, const std::string& text, const TextStyle& style);
  [[nodiscard]] float width_of(const std::string& text, float size);

 private:
  enum class Shape : std::uint8_t { Box, Wash, Arrow, Haze, Line, Letters };

  // As the shader reads it.
  struct Quad {
    Rect pixels;
    std::array<float, 4> fill{};
    std::array<float, 4> rim{};
    float shape = 0;
    // A box's radius and the width of its rim, an arrow's heading, the way from a line's middle to
    // its end, or the letters' place in the atlas.
    Point detail;
  };

  void add(Shape shape, Rect pixels, Colour fill, Point detail = {}, Colour rim = {0, 0});
  void flush();
  [[nodiscard]] Rect in_pixels(Rect rect) const;
  [[nodiscard]] int font_pixels(float size) const;

  std::unique_ptr<Typeface> typeface_;
  std::unique_ptr<LineAtlas> atlas_;
  unsigned program_;
  unsigned vertex_array_ = 0;
  unsigned buffer_ = 0;
  std::vector<Quad> quads_;
  float scale_ = 1;  // pixels a unit
  Point size_;
};

}  // namespace handfast::ui
