#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "client/input/actuator.hpp"
#include "client/input/control.hpp"
#include "common/sim/input.hpp"

namespace handfast::input {

// One actuator on one device.
struct Source {
  Device device = kKeyboard;
  Actuator actuator;

  bool operator==(const Source&) const = default;
};

struct Preferences {
  bool toggled_grip = false;  // one press holds Hand, and the next lets go
  Assists assists;
};

// Gathers what one player does between ticks.
class PlayerInput {
 public:
  void prefer(const Preferences& preferences);

  // False if it was down already.
  bool press(Source source, Control control);
  void release(Source source);
  void release_all(Device device);
  void tilt(Device device, Stick stick);
  // Where the right stick points, and where the mouse does.
  void reach(Device device, Aim aim);
  void point(float x_tiles, float y_tiles);
  // As if it were pressed and released, for a menu that offers it.
  void tap(Control control) { taps_.set(index_of(control)); }

  // Drops what was pressed for a menu's sake. Steering and Hand stay, if they are still held.
  void forget_presses();

  // Anything pressed since the last call counts, even if it is up again.
  [[nodiscard]] Intent take_intent();
  // For while a menu has the controls: no movement, but the grips of the last intent stay held.
  [[nodiscard]] Intent resting_intent() const;
  // For the controls that are no part of an intent.
  [[nodiscard]] bool take_tap(Control control);

 private:
  struct Hold {
    Source source;
    Control control{};
  };

  [[nodiscard]] bool holds(Control control) const;
  [[nodiscard]] std::int8_t take_axis(Control less, Control more, std::int8_t tilt);
  [[nodiscard]] Command take_command();
  void apply_toggled_grip(Intent& intent);
  void update_aim(const Intent& intent);

  Preferences preferences_;
  std::vector<Hold> holds_;  // oldest first
  std::bitset<kControlCount> taps_;
  Stick tilt_;
  Device tilted_by_ = kKeyboard;
  Aim reach_;
  Device reached_by_ = kKeyboard;
  Aim pointer_;
  bool aims_by_mouse_ = false;
  Aim aim_;
  bool grip_is_latched_ = false;
  Buttons last_held_ = 0;
};

}  // namespace handfast::input
