#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "client/input/menu_input.hpp"
#include "client/ui/menu_view.hpp"

namespace handfast::ui {

// What to let the player hear.
enum class Cue : std::uint8_t { Move, Choose, Back, Refuse, Chat };

// A stack of pages, of which the top one is worked by keyboard, mouse or pad. A page's actions may
// push, pop and close as they please, and the page on top is built afresh once they have.
class Menu {
 public:
  Menu() = default;
  Menu(const Menu&) = delete;
  Menu& operator=(const Menu&) = delete;

  void push(PageSource source);
  void pop();
  void close();

  void set_bindings(const input::Bindings& bindings) { input_.set_bindings(bindings); }
  // `window` is the window's size in the coordinates of its mouse events.
  void handle(const SDL_Event& event, Point window);
  // Call it once a frame, open or not.
  void update(Micros now);
  void draw(Canvas& canvas, const input::MenuLabels& labels);

  void sound(Cue cue) { cues_.push_back(cue); }
  [[nodiscard]] std::vector<Cue> take_cues() { return std::exchange(cues_, {}); }

  [[nodiscard]] bool is_open() const { return !stack_.empty(); }
  [[nodiscard]] bool wants_text() const;
  // Blank while it is closed.
  [[nodiscard]] const MenuPage& page() const { return page_; }
  // It must be open.
  [[nodiscard]] const MenuCursor& cursor() const { return stack_.back().cursor; }
  // Null on a page without items.
  [[nodiscard]] const MenuItem* chosen() const;

 private:
  struct Level {
    PageSource source;
    MenuCursor cursor;
  };

  void on_event(const SDL_Event& event, Point window);
  void on_key(input::MenuKey key, bool from_pad);
  void on_keyboard_key(input::MenuKey key, bool from_pad);
  void on_sideways(int way);
  void on_click(Point at, Uint8 button);
  void on_wheel(int rows);
  [[nodiscard]] std::optional<Target> point_at(Point at);
  void slide(const Target& slider, Point at);
  void choose(bool opens_keyboard);
  void press_screen_key();
  void erase();
  void run(const MenuAction& action, Cue cue);
  void turn_page();
  void rebuild();
  [[nodiscard]] MenuCursor& place() { return stack_.back().cursor; }

  std::vector<Level> stack_;
  MenuPage page_;
  MenuLayout layout_;  // as last drawn
  std::optional<Target> dragged_;
  input::MenuInput input_;
  std::optional<Micros> updated_at_;
  std::vector<Cue> cues_;
};

}  // namespace handfast::ui
