#pragma once

#include <SDL_keycode.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/input/actuator.hpp"
#include "client/ui/canvas.hpp"
#include "client/ui/field.hpp"
#include "common/base/time.hpp"

// What a menu says and does, with nothing about how it looks.

namespace handfast::ui {

using MenuAction = std::function<void()>;

struct Slider {
  float level = 0;  // from 0 to 1
  std::function<void(float)> set;
};

// One of several things side by side in a row, each chosen by itself.
struct Cell {
  std::string text;
  MenuAction action;
  MenuAction erase;
};

// A row. Besides its label it has at most one of: a value, a field, cells and keys.
struct MenuItem {
  std::string label;
  std::string detail;  // shown while it is the chosen one
  MenuAction action;   // without one, and with nothing to adjust, the row is dimmed

  std::string value;
  std::function<void(int way)> adjust;  // -1 or 1, for Left or Right
  std::optional<Slider> slider;
  std::optional<Field> field;  // finishing it runs `action`
  std::vector<Cell> cells;
  std::vector<std::string> keys;  // only shown
  MenuAction erase;
  SDL_Keycode shortcut = SDLK_UNKNOWN;
};

// How long a page waits for an actuator. A pad has no other way to cancel.
constexpr Micros kCapturePatience = 5 * kMicrosPerSecond;

// Draws into the room beside a page's rows. `age` is the page's.
using Illustration = std::function<void(Canvas& canvas, Rect room, std::size_t chosen, Micros age)>;

struct MenuPage {
  std::string name;  // for scripts; never shown
  std::string title;
  std::string note;
  std::string problem;
  std::vector<MenuItem> items;
  MenuAction back;  // without one, Back returns to the page before, if there is any

  bool interrupts_play = false;  // so a jump that was meant for the game chooses nothing
  bool is_aside = false;         // the HUD and the last messages stay in view
  bool is_grand = false;         // its title is the game's
  bool is_busy = false;          // shows a bar, which sweeps unless there is progress to show
  std::optional<float> progress;
  // Is given whatever is pressed, in place of the items.
  std::function<void(input::Actuator)> capture;
  std::string code;  // to be passed on exactly, so it has a box of its own
  Illustration illustration;
};

// Asked anew for every frame, so a page always shows how things stand.
using PageSource = std::function<MenuPage()>;

}  // namespace handfast::ui
