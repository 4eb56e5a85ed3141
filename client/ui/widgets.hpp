#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/ui/canvas.hpp"

namespace handfast::ui {

// Keys in rings, and then what they do. Without words, it shares those of the next hint.
struct Hint {
  std::vector<std::string> keys;
  std::string words;
  Colour colour = kMist;       // of the rings
  std::optional<Role> emblem;  // whose it is, where two players share the picture
};

// A runner's sign, which tells them apart by shape as well as colour: a round flask or a dart.
void draw_emblem(Canvas& canvas, Point centre, float size, Role role);
// `share` of it is filled.
void draw_meter(Canvas& canvas, Rect rect, float share, Colour colour);
// Cut short with an ellipsis if it is wider than `width`.
[[nodiscard]] std::string fitted(Canvas& canvas, std::string text, float size, float width);

// A key in its ring, which is as faint as the ring's colour. `at` is the middle of its left end.
void draw_key(Canvas& canvas, Point at, const std::string& key, float size, Colour ring);
[[nodiscard]] float key_width(Canvas& canvas, const std::string& key, float size);

[[nodiscard]] float width_of(Canvas& canvas, std::span<const Hint> row, float size);
// `at.y` is the middle of the row. `size` is that of its words.
void draw_hints(Canvas& canvas, Point at, std::span<const Hint> row, float size,
                Align align = Align::Left);

// The row on a dark plate, whose middle is `middle`. Returns the plate.
Rect draw_pill(Canvas& canvas, Point middle, std::span<const Hint> row, float size);
[[nodiscard]] Point pill_size(Canvas& canvas, std::span<const Hint> row, float size);

// A paragraph breaks at spaces and line ends, and inside a word only if that is wider than a line.
[[nodiscard]] std::vector<std::string> wrap(Canvas& canvas, const std::string& text, float size,
                                            float width);
[[nodiscard]] float paragraph_height(Canvas& canvas, const std::string& text, float width,
                                     const TextStyle& style);
// Begins at `top`, and returns the height that it took.
float draw_paragraph(Canvas& canvas, Point top, const std::string& text, float width,
                     const TextStyle& style);

// Centred lines on a dark plate, the first of them larger. Returns the height that it took.
float draw_notice(Canvas& canvas, float top, const std::string& heading, const std::string& detail);

}  // namespace handfast::ui
