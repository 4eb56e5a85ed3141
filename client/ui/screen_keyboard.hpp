#pragma once

#include <cstddef>
#include <string>

#include "client/input/menu_input.hpp"
#include "client/ui/field.hpp"

namespace handfast::ui {

// Types with a pad or a mouse: four rows of letters, and one of commands that are twice as wide.
class ScreenKeyboard {
 public:
  static constexpr std::size_t kColumns = 10;
  static constexpr std::size_t kRows = 5;

  struct Key {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const Key&) const = default;
  };

  [[nodiscard]] static constexpr std::size_t span_in(std::size_t row) {
    return row + 1 == kRows ? 2 : 1;
  }

  // It wraps round.
  void move(input::MenuKey way);
  void choose(Key key) { chosen_ = key; }
  // Returns whether the key was Done.
  [[nodiscard]] bool press(const Field& field);

  // By its first column.
  [[nodiscard]] Key chosen() const;
  [[nodiscard]] std::string label_of(Key key) const;

 private:
  Key chosen_{1, 0};
  std::size_t layer_ = 0;
};

}  // namespace handfast::ui
