#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <optional>
#include <string>

#include "client/input/actuator.hpp"
#include "common/base/time.hpp"

namespace handfast::input {

enum class MenuKey : std::uint8_t {
  None,
  Up,
  Down,
  Left,
  Right,
  Choose,
  Back,
  Erase,
  Paste,
  Space,  // on the on-screen keyboard
  Start,  // a pad's
};

// Reads keys and pads as a menu does. These cannot be rebound, so that no binding locks anyone out.
class MenuInput {
 public:
  static constexpr Micros kRepeatsAfter = 380'000;
  static constexpr Micros kRepeatsEvery = 90'000;

  // While `typing`, letters and the space bar are text and nothing else.
  [[nodiscard]] MenuKey read(const SDL_Event& event, bool typing);
  // What a pad that is held has to repeat by now. A keyboard repeats by itself.
  [[nodiscard]] MenuKey repeat(Micros now);
  // What is held now was not pressed for the menu that is open now.
  void stop_repeating() { held_ = MenuKey::None; }

 private:
  MenuKey read_button(const SDL_ControllerButtonEvent& event);
  MenuKey read_stick(const SDL_ControllerAxisEvent& event);
  MenuKey hold(MenuKey key);

  // The stick must come back before it moves the choice another way.
  Device leaning_pad_ = kKeyboard;
  std::uint8_t leaning_axis_ = 0;
  bool leans_back_ = false;
  MenuKey held_ = MenuKey::None;
  std::optional<Micros> repeats_at_;
};

// What is printed on a menu's keys. Those that the device lacks are empty.
struct MenuLabels {
  std::string choose;
  std::string back;
  std::string erase;
  std::string space;
  std::string start;
};
[[nodiscard]] MenuLabels menu_labels(std::optional<SDL_GameControllerType> pad);

[[nodiscard]] bool is_escape(const SDL_Event& event);

}  // namespace handfast::input
