#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <optional>

#include "client/input/control.hpp"

namespace handfast::input {

// Two players on one keyboard have a side each. A lone player has both.
enum class Side : std::uint8_t { Left, Right };

struct KeyBinding {
  SDL_Scancode key;  // a position, whatever the layout prints on it
  Side side;
  Control control;
};

[[nodiscard]] std::optional<KeyBinding> binding_of(SDL_Scancode key);
[[nodiscard]] std::optional<Control> control_of(SDL_GameControllerButton button);
// Only the triggers are controls.
[[nodiscard]] std::optional<Control> control_of(SDL_GameControllerAxis axis);

// In the keyboard layout that is active now.
[[nodiscard]] Labels key_labels(Side side);
[[nodiscard]] Labels pad_labels(SDL_GameControllerType type);

}  // namespace handfast::input
