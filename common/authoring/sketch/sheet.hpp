#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/math/path.hpp"

namespace handfast::sketch {

using Pixel = PlanPoint;  // from the top left

struct Ink {
  std::uint32_t rgb = 0;
  double opacity = 1;

  [[nodiscard]] constexpr Ink faded(double share) const { return {rgb, opacity * share}; }
};

constexpr Ink kPaper{0x141A3C};
constexpr Ink kChalk{0xFFFDF6};
constexpr Ink kPencil{0x9AA4D6};
constexpr Ink kWayInk{0x7CF08A};
constexpr Ink kCheckpointInk{0x3CF0D4};

// A picture that is drawn without a GPU. What falls outside it is ignored.
class Sheet {
 public:
  static constexpr double kLineHeight = 22;

  Sheet(int width, int height);

  [[nodiscard]] Pixel size() const {
    return {static_cast<double>(width_), static_cast<double>(height_)};
  }

  // Convex. Shapes that share an edge leave no crack.
  void fill(std::span<const Pixel> corners, Ink ink);
  void fill_box(Pixel min, Pixel max, Ink ink);
  void line(Pixel from, Pixel to, double thickness, Ink ink);
  void outline_box(Pixel min, Pixel max, double thickness, Ink ink);
  void arrow(Pixel from, Pixel to, double thickness, Ink ink);
  void dot(Pixel centre, double radius, Ink ink) { line(centre, centre, 2 * radius, ink); }

  // The font has only ASCII, and shows any other letter as '?'.
  [[nodiscard]] static double width_of(std::string_view words);
  void text(Pixel top_left, std::string_view words, Ink ink);
  void keep_labels_off(Pixel min, Pixel max) { taken_.push_back({min, max}); }
  // In the nearest free place above `anchor`, or else below it, with a line to it.
  void label(Pixel anchor, std::string_view words, Ink ink);

  [[nodiscard]] std::uint32_t colour_at(int x, int y) const;
  [[nodiscard]] Bytes png() const;

 private:
  struct Plate {
    Pixel min;
    Pixel max;
  };

  void blend(int x, int y, Ink ink);

  int width_;
  int height_;
  Bytes pixels_;  // red, green and blue
  std::vector<Plate> taken_;
};

}  // namespace handfast::sketch
