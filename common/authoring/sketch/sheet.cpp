#include "common/authoring/sketch/sheet.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <utility>

#include "common/base/utf8.hpp"

namespace handfast::sketch {
namespace {

constexpr int kChannels = 3;
constexpr double kFontScale = 2;

std::string in_ascii(std::string_view words) {
  std::string ascii;
  for (const char letter : words) {
    const auto byte = static_cast<unsigned char>(letter);
    if (!continues_letter(letter)) ascii += byte >= ' ' && byte <= '~' ? letter : '?';
  }
  return ascii;
}

// The first and one past the last pixel whose centres lie between two bounds.
std::pair<int, int> pixels_between(double low, double high, int count) {
  const auto pixel = [&](double at) {
    return static_cast<int>(std::clamp<double>(std::ceil(at - 0.5), 0, count));
  };
  return {pixel(low), pixel(high)};
}

}  // namespace

Sheet::Sheet(int width, int height)
    : width_{width},
      height_{height},
      pixels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * kChannels) {
  fill_box({}, size(), kPaper);
}

void Sheet::blend(int x, int y, Ink ink) {
  std::size_t at = (static_cast<std::size_t>(y) * width_ + x) * kChannels;
  const auto share = static_cast<std::uint32_t>(ink.opacity * 256);
  for (const unsigned shift : {16U, 8U, 0U}) {
    std::uint8_t& channel = pixels_[at++];
    channel = static_cast<std::uint8_t>(
        (channel * (256 - share) + (ink.rgb >> shift & 0xFFU) * share) >> 8U);
  }
}

std::uint32_t Sheet::colour_at(int x, int y) const {
  const std::size_t at = (static_cast<std::size_t>(y) * width_ + x) * kChannels;
  return std::uint32_t{pixels_.at(at)} << 16U | std::uint32_t{pixels_.at(at + 1)} << 8U |
         pixels_.at(at + 2);
}

void Sheet::fill(std::span<const Pixel> corners, Ink ink) {
  const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Pixel::y);
  const auto [first_row, end_row] = pixels_between(highest.y, lowest.y, height_);
  for (int y = first_row; y < end_row; ++y) {
    const double middle = y + 0.5;
    double left = std::numeric_limits<double>::max();
    double right = -left;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Pixel from = corners[i];
      const Pixel to = corners[(i + 1) % corners.size()];
      if ((from.y <= middle) == (to.y <= middle)) continue;
      const double x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    const auto [first, end] = pixels_between(left, right, width_);
    for (int x = first; x < end; ++x) blend(x, y, ink);
  }
}

void Sheet::fill_box(Pixel min, Pixel max, Ink ink) {
  fill(std::array{min, Pixel{max.x, min.y}, max, Pixel{min.x, max.y}}, ink);
}

void Sheet::line(Pixel from, Pixel to, double thickness, Ink ink) {
  const double reach = thickness / 2 + 0.5;
  const Pixel along = to - from;
  const double squared = std::max(handfast::dot(along, along), 1e-9);
  const auto [first_row, end_row] =
      pixels_between(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, height_);
  for (int y = first_row; y < end_row; ++y) {
    // Only the part of the line that is within reach of this row matters.
    const auto x_at = [&](double height, double if_level) {
      const double share = along.y == 0 ? if_level : (height - from.y) / along.y;
      return from.x + along.x * std::clamp(share, 0.0, 1.0);
    };
    const double above = x_at(y + 0.5 - reach, 0);
    const double below = x_at(y + 0.5 + reach, 1);
    const auto [first, end] =
        pixels_between(std::min(above, below) - reach, std::max(above, below) + reach, width_);
    for (int x = first; x < end; ++x) {
      const Pixel offset = Pixel{x + 0.5, y + 0.5} - from;
      const double share = std::clamp(handfast::dot(offset, along) / squared, 0.0, 1.0);
      const double cover = std::min(reach - length(offset - along * share), 1.0);
      if (cover > 0) blend(x, y, ink.faded(cover));
    }
  }
}

void Sheet::outline_box(Pixel min, Pixel max, double thickness, Ink ink) {
  line(min, {max.x, min.y}, thickness, ink);
  line({max.x, min.y}, max, thickness, ink);
  line(max, {min.x, max.y}, thickness, ink);
  line({min.x, max.y}, min, thickness, ink);
}

void Sheet::arrow(Pixel from, Pixel to, double thickness, Ink ink) {
  line(from, to, thickness, ink);
  if (from == to) return;
  const Pixel back = (from - to) * ((6 + 2 * thickness) / length(from - to));
  const Pixel aside = Pixel{-back.y, back.x} * 0.5;
  line(to, to + back + aside, thickness, ink);
  line(to, to + back - aside, thickness, ink);
}

double Sheet::width_of(std::string_view words) {
  return stb_easy_font_width(in_ascii(words).data()) * kFontScale;
}

void Sheet::text(Pixel top_left, std::string_view words, Ink ink) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t kMostStrokes = 16;  // in a letter
  std::string ascii = in_ascii(words);
  std::vector<std::array<Corner, 4>> strokes(ascii.size() * kMostStrokes);
  const auto room = static_cast<int>(std::span{strokes}.size_bytes());
  strokes.resize(stb_easy_font_print(0, 0, ascii.data(), nullptr, strokes.data(), room));
  const auto placed = [&](Corner corner) {
    return top_left + Pixel{corner.x, corner.y} * kFontScale;
  };
  for (const auto& stroke : strokes) fill_box(placed(stroke[0]), placed(stroke[2]), ink);
}

void Sheet::label(Pixel anchor, std::string_view words, Ink ink) {
  constexpr Pixel kPadding{3, 2};
  const Pixel extent{width_of(words) + 2 * kPadding.x, kLineHeight};
  const Pixel furthest = size() - extent;
  Plate plate;
  for (const int row : {-1, -2, -3, -4, -5, 1, 2, 3, -6, -7, -8, 4, 5, -1}) {
    plate.min = {
        std::max(0.0, std::min(anchor.x - extent.x / 2, furthest.x)),
        std::max(0.0, std::min(anchor.y + row * (extent.y + 2) + (row < 0 ? -4 : -8), furthest.y))};
    plate.max = plate.min + extent;
    const auto is_in_the_way = [&](const Plate& other) {
      return other.min.x < plate.max.x && plate.min.x < other.max.x && other.min.y < plate.max.y &&
             plate.min.y < other.max.y;
    };
    if (std::ranges::none_of(taken_, is_in_the_way)) break;
  }
  taken_.push_back(plate);
  line(anchor, {anchor.x, std::clamp(anchor.y, plate.min.y, plate.max.y)}, 1, ink.faded(0.6));
  fill_box(plate.min, plate.max, kPaper.faded(0.7));
  text(plate.min + kPadding, words, ink);
}

Bytes Sheet::png() const {
  Bytes file;
  const auto append = [](void* to, void* data, int count) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(to)->insert(static_cast<Bytes*>(to)->end(), bytes, bytes + count);
  };
  stbi_write_png_to_func(append, &file, width_, height_, kChannels, pixels_.data(), 0);
  return file;
}

}  // namespace handfast::sketch
