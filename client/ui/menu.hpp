#pragma once

#include <SDL_events.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/input/menu_input.hpp"
#include "client/ui/canvas.hpp"

namespace handfast::ui {

using MenuAction = std::function<void()>;

struct MenuItem {
  std::string label;
  std::string detail;  // shown while it is the chosen one
  MenuAction action;
  SDL_Keycode shortcut = SDLK_UNKNOWN;
};

struct MenuPage {
  std::string name;  // for scripts; never shown
  std::string title;
  std::string note;
  std::string problem;
  std::optional<std::string> field;  // a line to type in, and what it holds
  std::vector<MenuItem> items;
  MenuAction back;               // may be empty
  bool interrupts_play = false;  // so a jump that was meant for the game chooses nothing
};

// One page of choices down the left of the picture, worked by keyboard, mouse or pad.
class Menu {
 public:
  static constexpr std::size_t kMaxFieldBytes = 300;  // the longest host name and a port fit

  explicit Menu(MenuPage page) : page_{std::move(page)} {}

  // Returns what was chosen, if anything, for the caller to run: it may well destroy this menu.
  // `window` is the window's size in the coordinates of its mouse events.
  [[nodiscard]] MenuAction handle(const SDL_Event& event, Point window);
  // Replaces the field with the clipboard.
  void paste();

  void draw(Canvas& canvas);

  [[nodiscard]] const MenuPage& page() const { return page_; }

 private:
  MenuAction on_key(input::MenuKey key);
  bool point_at(Point share);
  void type(std::string_view text);
  void draw_field(Canvas& canvas, float top) const;
  void draw_items(Canvas& canvas, float top);

  MenuPage page_;
  input::MenuInput input_;
  std::size_t chosen_ = 0;
  std::vector<Rect> item_areas_;  // as last drawn, in shares of the picture
};

}  // namespace handfast::ui
