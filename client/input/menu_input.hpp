#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/input/bindings.hpp"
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

// Reads keys and pads as a menu does. Text entry has keys of its own, which no binding changes.
class MenuInput {
 public:
  static constexpr Micros kRepeatsAfter = 380'000;
  static constexpr Micros kRepeatsEvery = 90'000;

  void set_bindings(const Bindings& bindings) { bindings_ = bindings; }
  [[nodiscard]] const Bindings& bindings() const { return bindings_; }

  // While `typing`, letters and the space bar are text and nothing else.
  [[nodiscard]] MenuKey read(const SDL_Event& event, bool typing);
  // What a pad that is held has to repeat by now. A keyboard repeats by itself.
  [[nodiscard]] MenuKey repeat(Micros now);
  // What is held now was not pressed for the menu that is open now.
  void stop_repeating() { held_ = MenuKey::None; }

 private:
  [[nodiscard]] MenuKey meaning_of(Actuator actuator) const;
  [[nodiscard]] MenuKey read_key(const SDL_KeyboardEvent& event, bool typing) const;
  MenuKey read_pad(const Stroke& stroke);

  Bindings bindings_;
  std::vector<Stroke> leaning_;  // the sticks and triggers that are down
  Actuator held_by_;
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
[[nodiscard]] MenuLabels menu_labels(std::optional<SDL_GameControllerType> pad,
                                     const Bindings& bindings = {});

// Which of the window's own controls the event works. While `typing`, a letter works none.
[[nodiscard]] std::optional<Control> window_control_of(const SDL_Event& event,
                                                       const Bindings& bindings, bool typing);

}  // namespace handfast::input
