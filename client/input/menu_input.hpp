#pragma once

#include <SDL_events.h>

#include <cstdint>

namespace handfast::input {

enum class MenuKey : std::uint8_t { None, Up, Down, Choose, Back, Erase, Paste };

// Reads keys and pads as a menu does.
class MenuInput {
 public:
  // While `typing`, letters and the space bar are text and nothing else.
  [[nodiscard]] MenuKey read(const SDL_Event& event, bool typing);

 private:
  MenuKey read_stick(const SDL_ControllerAxisEvent& event);

  std::int32_t leaning_pad_ = -1;  // its stick must come back before it moves the choice again
};

[[nodiscard]] bool asks_to_pause(const SDL_Event& event);

}  // namespace handfast::input
