#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "client/ui/canvas.hpp"
#include "client/ui/menu_page.hpp"
#include "client/ui/screen_keyboard.hpp"

namespace handfast::ui {

// Where the player is on a page.
struct MenuCursor {
  std::size_t item = 0;
  std::size_t cell = 0;
  std::size_t first_shown = 0;
  std::optional<ScreenKeyboard> keyboard;  // while it is typing into the item
  Micros age = 0;                          // of the page
};

// Something that the mouse can point at.
struct Target {
  enum class Part : std::uint8_t { Row, Less, Slider, Cell, Key };

  Rect area;  // in shares of the picture
  Part part = Part::Row;
  std::size_t row = 0;  // an item's, or one of the keyboard's
  std::size_t column = 0;
};

struct MenuLayout {
  std::vector<Target> targets;  // later ones lie on top
  std::size_t rows_shown = 0;
};

// Draws the page down the left of the picture, and scrolls it to keep the chosen item in view.
MenuLayout draw_page(Canvas& canvas, const MenuPage& page, MenuCursor& cursor,
                     const input::MenuLabels& labels);

}  // namespace handfast::ui
