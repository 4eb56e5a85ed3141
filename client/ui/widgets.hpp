#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/ui/canvas.hpp"

namespace handfast::ui {

// Keys in rings, and then what they do. Without words, it shares those of the next hint.
struct Hint {
  std::vector<std::string> keys;
  std::string words;
  Colour colour = kMist;  // of the rings
};

[[nodiscard]] float width_of(Canvas& canvas, std::span<const Hint> row, float size);
// `at.y` is the middle of the row. `size` is that of its words.
void draw_hints(Canvas& canvas, Point at, std::span<const Hint> row, float size,
                Align align = Align::Left);

// A paragraph breaks at spaces and line ends, and inside a word only if that is wider than a line.
[[nodiscard]] float paragraph_height(Canvas& canvas, const std::string& text, float width,
                                     const TextStyle& style);
// Begins at `top`, and returns the height that it took.
float draw_paragraph(Canvas& canvas, Point top, const std::string& text, float width,
                     const TextStyle& style);

// Centred lines on a dark plate, the first of them larger.
void draw_notice(Canvas& canvas, float top, const std::string& heading, const std::string& detail);

}  // namespace handfast::ui
