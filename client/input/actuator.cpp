#include "client/input/actuator.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "common/base/text.hpp"

namespace handfast::input {
namespace {

using Kind = Actuator::Kind;

constexpr int kTriggerDown = 12'000;
constexpr int kTriggerUp = 6'000;
constexpr int kStickDown = 20'000;
constexpr int kStickUp = 10'000;
constexpr int kMostMouseButtons = 32;

struct PadLabels {
  Actuator actuator;
  const char* xbox;
  const char* playstation;
  const char* nintendo;
};

// SDL names buttons by their position on an Xbox pad.
constexpr auto kPadLabels = std::to_array<PadLabels>({
    {pad_button(SDL_CONTROLLER_BUTTON_DPAD_LEFT), "←", "←", "←"},
    {pad_button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT), "→", "→", "→"},
    {pad_button(SDL_CONTROLLER_BUTTON_DPAD_UP), "↑", "↑", "↑"},
    {pad_button(SDL_CONTROLLER_BUTTON_DPAD_DOWN), "↓", "↓", "↓"},
    {pad_button(SDL_CONTROLLER_BUTTON_A), "A", "×", "B"},
    {pad_button(SDL_CONTROLLER_BUTTON_B), "B", "○", "A"},
    {pad_button(SDL_CONTROLLER_BUTTON_X), "X", "□", "Y"},
    {pad_button(SDL_CONTROLLER_BUTTON_Y), "Y", "△", "X"},
    {pad_button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER), "LB", "L1", "L"},
    {pad_button(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER), "RB", "R1", "R"},
    {pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT), "LT", "L2", "ZL"},
    {pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT), "RT", "R2", "ZR"},
    {pad_button(SDL_CONTROLLER_BUTTON_LEFTSTICK), "LS", "L3", "LS"},
    {pad_button(SDL_CONTROLLER_BUTTON_RIGHTSTICK), "RS", "R3", "RS"},
    {pad_stick(SDL_CONTROLLER_AXIS_LEFTX, -1), "LS ←", "L ←", "LS ←"},
    {pad_stick(SDL_CONTROLLER_AXIS_LEFTX, 1), "LS →", "L →", "LS →"},
    {pad_stick(SDL_CONTROLLER_AXIS_LEFTY, -1), "LS ↑", "L ↑", "LS ↑"},
    {pad_stick(SDL_CONTROLLER_AXIS_LEFTY, 1), "LS ↓", "L ↓", "LS ↓"},
    {pad_stick(SDL_CONTROLLER_AXIS_RIGHTX, -1), "RS ←", "R ←", "RS ←"},
    {pad_stick(SDL_CONTROLLER_AXIS_RIGHTX, 1), "RS →", "R →", "RS →"},
    {pad_stick(SDL_CONTROLLER_AXIS_RIGHTY, -1), "RS ↑", "R ↑", "RS ↑"},
    {pad_stick(SDL_CONTROLLER_AXIS_RIGHTY, 1), "RS ↓", "R ↓", "RS ↓"},
    {pad_button(SDL_CONTROLLER_BUTTON_BACK), "View", "Share", "−"},
    {pad_button(SDL_CONTROLLER_BUTTON_START), "Start", "Options", "+"},
});

std::string name_of_key(SDL_Scancode key) {
  // SDL gives some positions no name, and others the same one.
  const char* name = SDL_GetScancodeName(key);
  return SDL_GetScancodeFromName(name) == key ? name : "Key " + std::to_string(key);
}

std::string name_of_mouse_button(int button) {
  switch (button) {
    case SDL_BUTTON_LEFT: return "Left Click";
    case SDL_BUTTON_MIDDLE: return "Middle Click";
    case SDL_BUTTON_RIGHT: return "Right Click";
    default: return "Mouse " + std::to_string(button);
  }
}

std::string name_of_axis(int axis) {
  const char* name = SDL_GameControllerGetStringForAxis(static_cast<SDL_GameControllerAxis>(axis));
  return name != nullptr ? name : "";
}

std::string label_of_key(SDL_Scancode key) {
  switch (key) {
    case SDL_SCANCODE_LEFT: return "←";
    case SDL_SCANCODE_RIGHT: return "→";
    case SDL_SCANCODE_UP: return "↑";
    case SDL_SCANCODE_DOWN: return "↓";
    case SDL_SCANCODE_LSHIFT: return "Shift";
    case SDL_SCANCODE_RSHIFT: return "R Shift";
    case SDL_SCANCODE_LCTRL: return "Ctrl";
    case SDL_SCANCODE_RCTRL: return "R Ctrl";
    case SDL_SCANCODE_RETURN: return "Enter";
    case SDL_SCANCODE_ESCAPE: return "Esc";
    default: break;
  }
  const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  return printed.empty() ? name_of_key(key) : printed;
}

std::string label_on_pad(Actuator actuator, SDL_GameControllerType make) {
  const auto* labels = std::ranges::find(kPadLabels, actuator, &PadLabels::actuator);
  if (labels == kPadLabels.end()) return name_of(actuator);
  switch (make) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return labels->playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return labels->nintendo;
    default: return labels->xbox;
  }
}

std::vector<Actuator> every_actuator(bool on_pad) {
  std::vector<Actuator> all;
  const auto add = [&all](Kind kind, int first, int end) {
    for (int code = first; code < end; ++code) all.push_back({kind, code});
  };
  if (on_pad) {
    add(Kind::PadButton, 0, SDL_CONTROLLER_BUTTON_MAX);
    add(Kind::Trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT + 1);
    add(Kind::StickBack, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_RIGHTY + 1);
    add(Kind::StickForth, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_RIGHTY + 1);
  } else {
    add(Kind::Key, SDL_SCANCODE_A, SDL_NUM_SCANCODES);
    add(Kind::MouseButton, SDL_BUTTON_LEFT, kMostMouseButtons + 1);
  }
  return all;
}

std::vector<Stroke> strokes_of_axis(const SDL_ControllerAxisEvent& event) {
  if (event.axis > SDL_CONTROLLER_AXIS_RIGHTY) {
    if (event.value >= kTriggerUp && event.value <= kTriggerDown) return {};
    return {{event.which, pad_trigger(event.axis), event.value > kTriggerDown}};
  }
  // A quick flick can cross the middle between two events.
  const int way = event.value < 0 ? -1 : 1;
  const int lean = std::abs(event.value);
  std::vector<Stroke> strokes{{event.which, pad_stick(event.axis, -way), false}};
  if (lean < kStickUp || lean >= kStickDown) {
    strokes.push_back({event.which, pad_stick(event.axis, way), lean >= kStickDown});
  }
  return strokes;
}

}  // namespace

std::vector<Stroke> strokes_of(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.repeat != 0 || event.key.keysym.scancode == SDL_SCANCODE_UNKNOWN) return {};
      return {{kKeyboard, key_of(event.key.keysym), event.type == SDL_KEYDOWN}};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return {{kKeyboard, mouse_button(event.button.button), event.type == SDL_MOUSEBUTTONDOWN}};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return {{event.cbutton.which, pad_button(event.cbutton.button),
               event.type == SDL_CONTROLLERBUTTONDOWN}};
    case SDL_CONTROLLERAXISMOTION: return strokes_of_axis(event.caxis);
    default: return {};
  }
}

std::optional<Stroke> press_of(const SDL_Event& event) {
  const std::vector<Stroke> strokes = strokes_of(event);
  if (strokes.empty() || !strokes.back().down) return std::nullopt;
  return strokes.back();
}

Actuator key_of(const SDL_Keysym& key) {
  return keyboard_key(key.sym == SDLK_ESCAPE ? SDL_SCANCODE_ESCAPE : key.scancode);
}

std::string name_of(Actuator actuator) {
  const char* name = nullptr;
  switch (actuator.kind) {
    case Kind::Key: return name_of_key(static_cast<SDL_Scancode>(actuator.code));
    case Kind::MouseButton: return name_of_mouse_button(actuator.code);
    case Kind::PadButton:
      name = SDL_GameControllerGetStringForButton(
          static_cast<SDL_GameControllerButton>(actuator.code));
      break;
    case Kind::Trigger: return name_of_axis(actuator.code);
    case Kind::StickBack: return name_of_axis(actuator.code) + "-";
    case Kind::StickForth: return name_of_axis(actuator.code) + "+";
  }
  return name != nullptr ? name : "";
}

std::optional<Actuator> actuator_named(std::string_view name, bool on_pad) {
  const std::string wanted{trimmed(name)};
  for (const Actuator actuator : every_actuator(on_pad)) {
    if (SDL_strcasecmp(name_of(actuator).c_str(), wanted.c_str()) == 0) return actuator;
  }
  return std::nullopt;
}

std::string label_of(Actuator actuator, SDL_GameControllerType make) {
  if (actuator.is_on_pad()) return label_on_pad(actuator, make);
  if (actuator.kind == Kind::Key) return label_of_key(static_cast<SDL_Scancode>(actuator.code));
  switch (actuator.code) {
    case SDL_BUTTON_LEFT: return "Click";
    case SDL_BUTTON_MIDDLE: return "M Click";
    case SDL_BUTTON_RIGHT: return "R Click";
    default: return name_of(actuator);
  }
}

}  // namespace handfast::input
