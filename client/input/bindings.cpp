#include "client/input/bindings.hpp"

#include <SDL_keyboard.h>

#include <algorithm>

namespace handfast::input {
namespace {

// Cheap keyboards drop the third of some keys held together, but wire their modifiers apart. So
// Hand, which both players hold for long, is on Shift. A control's first key is the one shown.
constexpr auto kKeys = std::to_array<KeyBinding>({
    {SDL_SCANCODE_A, Side::Left, Control::Left},
    {SDL_SCANCODE_D, Side::Left, Control::Right},
    {SDL_SCANCODE_W, Side::Left, Control::Up},
    {SDL_SCANCODE_S, Side::Left, Control::Down},
    {SDL_SCANCODE_SPACE, Side::Left, Control::Jump},
    {SDL_SCANCODE_LSHIFT, Side::Left, Control::Hand},
    {SDL_SCANCODE_F, Side::Left, Control::Throw},
    {SDL_SCANCODE_E, Side::Left, Control::Use},
    {SDL_SCANCODE_R, Side::Left, Control::Tool},
    {SDL_SCANCODE_1, Side::Left, Control::Respawn},
    {SDL_SCANCODE_Q, Side::Left, Control::Swap},
    {SDL_SCANCODE_TAB, Side::Left, Control::Swap},

    {SDL_SCANCODE_LEFT, Side::Right, Control::Left},
    {SDL_SCANCODE_RIGHT, Side::Right, Control::Right},
    {SDL_SCANCODE_UP, Side::Right, Control::Up},
    {SDL_SCANCODE_DOWN, Side::Right, Control::Down},
    {SDL_SCANCODE_SLASH, Side::Right, Control::Jump},
    {SDL_SCANCODE_RCTRL, Side::Right, Control::Jump},
    {SDL_SCANCODE_RSHIFT, Side::Right, Control::Hand},
    {SDL_SCANCODE_L, Side::Right, Control::Throw},
    {SDL_SCANCODE_K, Side::Right, Control::Use},
    {SDL_SCANCODE_J, Side::Right, Control::Tool},
    {SDL_SCANCODE_0, Side::Right, Control::Respawn},
});

struct PadBinding {
  SDL_GameControllerButton button;
  Control control;
  const char* xbox;
  const char* playstation;
  const char* nintendo;
};

// Buttons are named by their position on an Xbox pad. Hand is on a shoulder, to free the thumb.
constexpr auto kButtons = std::to_array<PadBinding>({
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Control::Left, "←", "←", "←"},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::Right, "→", "→", "→"},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Control::Up, "↑", "↑", "↑"},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Control::Down, "↓", "↓", "↓"},
    {SDL_CONTROLLER_BUTTON_A, Control::Jump, "A", "×", "B"},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Control::Hand, "RB", "R1", "R"},
    {SDL_CONTROLLER_BUTTON_X, Control::Throw, "X", "□", "Y"},
    {SDL_CONTROLLER_BUTTON_B, Control::Use, "B", "○", "A"},
    {SDL_CONTROLLER_BUTTON_Y, Control::Tool, "Y", "△", "X"},
    {SDL_CONTROLLER_BUTTON_BACK, Control::Respawn, "Back", "Share", "−"},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Control::Swap, "LB", "L1", "L"},
});

std::string label_of(SDL_Scancode key) {
  switch (key) {
    case SDL_SCANCODE_LEFT: return "←";
    case SDL_SCANCODE_RIGHT: return "→";
    case SDL_SCANCODE_UP: return "↑";
    case SDL_SCANCODE_DOWN: return "↓";
    case SDL_SCANCODE_LSHIFT: return "Shift";
    case SDL_SCANCODE_RSHIFT: return "R Shift";
    default: break;
  }
  const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  return printed.empty() ? SDL_GetScancodeName(key) : printed;
}

const char* label_of(const PadBinding& binding, SDL_GameControllerType type) {
  switch (type) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return binding.playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return binding.nintendo;
    default: return binding.xbox;
  }
}

}  // namespace

std::optional<KeyBinding> binding_of(SDL_Scancode key) {
  const auto* found = std::ranges::find(kKeys, key, &KeyBinding::key);
  return found != kKeys.end() ? std::optional{*found} : std::nullopt;
}

std::optional<Control> control_of(SDL_GameControllerButton button) {
  const auto* found = std::ranges::find(kButtons, button, &PadBinding::button);
  return found != kButtons.end() ? std::optional{found->control} : std::nullopt;
}

std::optional<Control> control_of(SDL_GameControllerAxis axis) {
  if (axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return Control::Hand;
  if (axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) return Control::Use;
  return std::nullopt;
}

Labels key_labels(Side side) {
  Labels labels;
  for (const KeyBinding& binding : kKeys) {
    // Only a lone player swaps, and may be using either side.
    const bool theirs = binding.side == side || binding.control == Control::Swap;
    if (theirs && labels[binding.control].empty()) labels[binding.control] = label_of(binding.key);
  }
  return labels;
}

Labels pad_labels(SDL_GameControllerType type) {
  Labels labels;
  for (const PadBinding& binding : kButtons) labels[binding.control] = label_of(binding, type);
  return labels;
}

}  // namespace handfast::input
