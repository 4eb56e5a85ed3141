#include "client/ui/widgets.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "common/base/utf8.hpp"

namespace handfast::ui {
namespace {

// In multiples of the size of the text.
constexpr float kRingHeight = 1.6F;
constexpr float kKeySize = 0.85F;
constexpr float kKeyGap = 0.18F;
constexpr float kWordGap = 0.3F;
constexpr float kHintGap = 1.1F;
constexpr float kEmblemWidth = 1.3F;
constexpr float kLineHeight = 1.4F;

void wrap_line(Canvas& canvas, const std::string& text, float size, float width,
               std::vector<std::string>& lines) {
  std::string line;
  std::istringstream words{text};
  for (std::string word; words >> word;) {
    if (!line.empty() && canvas.width_of(line + ' ' + word, size) > width) {
      lines.push_back(std::exchange(line, ""));
    }
    line += line.empty() ? word : ' ' + word;
    while (canvas.width_of(line, size) > width) {
      std::string head = line;
      while (canvas.width_of(head, size) > width) drop_last_letter(head);
      if (head.empty()) break;
      line.erase(0, head.size());
      lines.push_back(head);
    }
  }
  lines.push_back(line);
}

}  // namespace

void draw_emblem(Canvas& canvas, Point centre, float size, Role role) {
  const Colour colour = colour_of(role);
  if (role == Role::Striker) {
    canvas.arrow({centre.x, centre.y + 0.13F * size}, {0, -1}, 1.4F * size, colour);
    return;
  }
  canvas.disc({centre.x, centre.y + 0.13F * size}, 0.37F * size, {colour});
  canvas.box({centre.x - 0.14F * size, centre.y - 0.5F * size, 0.28F * size, 0.45F * size},
             {.fill = colour, .radius = 0.06F * size});
}

void draw_meter(Canvas& canvas, Rect rect, float share, Colour colour) {
  canvas.box(rect, {kInk.faded(0.9F), kMist.faded(0.5F), 1, rect.height / 2});
  if (share <= 0) return;
  rect.width = std::max(rect.height, rect.width * std::min(share, 1.F));
  canvas.box(rect, {.fill = colour, .radius = rect.height / 2});
}

std::string fitted(Canvas& canvas, std::string text, float size, float width) {
  if (text.empty() || canvas.width_of(text, size) <= width) return text;
  while (!text.empty() && canvas.width_of(text + "…", size) > width) drop_last_letter(text);
  return text + "…";
}

float key_width(Canvas& canvas, const std::string& key, float size) {
  const bool is_word = key.size() > 3;  // no single letter or arrow takes more bytes
  return std::max(kRingHeight * size,
                  canvas.width_of(key, kKeySize * size) + (is_word ? size : size / 2));
}

void draw_key(Canvas& canvas, Point at, const std::string& key, float size, Colour ring) {
  const float width = key_width(canvas, key, size);
  const float height = kRingHeight * size;
  canvas.box({at.x, at.y - height / 2, width, height},
             {kInk.faded(0.9F * ring.alpha), ring, size / 8, height / 2});
  canvas.text({at.x + width / 2, at.y}, key,
              {kKeySize * size, kCream.faded(ring.alpha), Align::Centre});
}

float width_of(Canvas& canvas, std::span<const Hint> row, float size) {
  float width = 0;
  for (const Hint& hint : row) {
    if (hint.emblem) width += kEmblemWidth * size;
    for (const std::string& key : hint.keys) {
      if (!key.empty()) width += key_width(canvas, key, size) + kKeyGap * size;
    }
    if (hint.words.empty()) continue;
    width += canvas.width_of(hint.words, size) + (kWordGap + kHintGap) * size;
  }
  return std::max(0.F, width - kHintGap * size);
}

void draw_hints(Canvas& canvas, Point at, std::span<const Hint> row, float size, Align align) {
  at.x -= width_of(canvas, row, size) * static_cast<float>(align) / 2;
  for (const Hint& hint : row) {
    if (hint.emblem) {
      draw_emblem(canvas, {at.x + 0.65F * size, at.y}, size, *hint.emblem);
      at.x += kEmblemWidth * size;
    }
    for (const std::string& key : hint.keys) {
      if (key.empty()) continue;
      draw_key(canvas, at, key, size, hint.colour);
      at.x += key_width(canvas, key, size) + kKeyGap * size;
    }
    if (hint.words.empty()) continue;
    at.x += kWordGap * size;
    canvas.text(at, hint.words, {size});
    at.x += canvas.width_of(hint.words, size) + kHintGap * size;
  }
}

Point pill_size(Canvas& canvas, std::span<const Hint> row, float size) {
  return {width_of(canvas, row, size) + 1.1F * size, 2 * size};
}

Rect draw_pill(Canvas& canvas, Point middle, std::span<const Hint> row, float size) {
  const Point extent = pill_size(canvas, row, size);
  const Rect plate{middle.x - extent.x / 2, middle.y - extent.y / 2, extent.x, extent.y};
  canvas.box(plate, {.fill = kInk.faded(0.8F), .radius = extent.y / 2});
  draw_hints(canvas, {plate.x + 0.25F * size, middle.y}, row, size);
  return plate;
}

std::vector<std::string> wrap(Canvas& canvas, const std::string& text, float size, float width) {
  std::vector<std::string> lines;
  std::istringstream stream{text};
  for (std::string line; std::getline(stream, line);) wrap_line(canvas, line, size, width, lines);
  return lines;
}

float paragraph_height(Canvas& canvas, const std::string& text, float width,
                       const TextStyle& style) {
  return kLineHeight * style.size *
         static_cast<float>(wrap(canvas, text, style.size, width).size());
}

float draw_paragraph(Canvas& canvas, Point top, const std::string& text, float width,
                     const TextStyle& style) {
  const float pitch = kLineHeight * style.size;
  float height = 0;
  for (const std::string& line : wrap(canvas, text, style.size, width)) {
    canvas.text({top.x, top.y + height + pitch / 2}, line, style);
    height += pitch;
  }
  return height;
}

float draw_notice(Canvas& canvas, float top, const std::string& heading,
                  const std::string& detail) {
  constexpr TextStyle kHeading{21, kCream, Align::Centre};
  constexpr TextStyle kDetail{16, kMist, Align::Centre};
  constexpr float kWidest = 640;
  constexpr Point kPadding{26, 12};

  float width = canvas.width_of(heading, kHeading.size);
  float height = kLineHeight * kHeading.size;
  for (const std::string& line : wrap(canvas, detail, kDetail.size, kWidest)) {
    width = std::max(width, canvas.width_of(line, kDetail.size));
    height += kLineHeight * kDetail.size;
  }
  const float middle = canvas.width() / 2;
  canvas.box(
      {middle - width / 2 - kPadding.x, top, width + 2 * kPadding.x, height + 2 * kPadding.y},
      {kInk.faded(0.8F), kMist.faded(0.35F), 1, 14});
  top += kPadding.y;
  top += draw_paragraph(canvas, {middle, top}, heading, canvas.width(), kHeading);
  draw_paragraph(canvas, {middle, top}, detail, kWidest, kDetail);
  return height + 2 * kPadding.y;
}

}  // namespace handfast::ui
