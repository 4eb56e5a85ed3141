#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "client/input/control.hpp"
#include "common/sim/input.hpp"

namespace handfast::input {

// A pad's SDL instance id, or kKeyboard.
using Device = std::int32_t;
constexpr Device kKeyboard = -1;

// One physical key, button or trigger.
struct Source {
  Device device = kKeyboard;
  int code = 0;

  bool operator==(const Source&) const = default;
};

// Gathers what one player does between ticks.
class PlayerInput {
 public:
  void press(Source source, Control control);
  void release(Source source);
  void tilt(Device device, Stick stick);
  void release_all(Device device);

  // Drops what was pressed for a menu's sake. Steering and Hand stay, if they are still held.
  void forget_presses();

  // Anything pressed since the last call counts, even if it is up again.
  [[nodiscard]] Intent take_intent();
  [[nodiscard]] bool take_swap();

 private:
  struct Hold {
    Source source;
    Control control{};
  };

  [[nodiscard]] bool holds(Control control) const;
  [[nodiscard]] bool take_tap(Control control);
  [[nodiscard]] std::int8_t take_axis(Control less, Control more, std::int8_t tilt);

  std::vector<Hold> holds_;  // oldest first
  std::bitset<kControlCount> taps_;
  Stick tilt_;
  Device tilted_by_ = kKeyboard;
};

}  // namespace handfast::input
