#include "client/input/menu_input.hpp"

#include <cstdlib>

namespace handfast::input {
namespace {

constexpr int kLeaning = 20'000;
constexpr int kUpright = 10'000;

MenuKey read_letter(SDL_Scancode key) {
  switch (key) {
    case SDL_SCANCODE_W: return MenuKey::Up;
    case SDL_SCANCODE_S: return MenuKey::Down;
    case SDL_SCANCODE_A: return MenuKey::Left;
    case SDL_SCANCODE_D: return MenuKey::Right;
    default: return MenuKey::None;
  }
}

MenuKey read_key(const SDL_KeyboardEvent& event, bool typing) {
  const SDL_Keysym& key = event.keysym;
  const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  if ((control && key.sym == SDLK_v) || (shift && key.sym == SDLK_INSERT)) return MenuKey::Paste;

  // A held key must not run on through the next menu.
  const auto once = [&](MenuKey meaning) { return event.repeat == 0 ? meaning : MenuKey::None; };
  switch (key.scancode) {
    case SDL_SCANCODE_UP: return MenuKey::Up;
    case SDL_SCANCODE_DOWN: return MenuKey::Down;
    case SDL_SCANCODE_LEFT: return MenuKey::Left;
    case SDL_SCANCODE_RIGHT: return MenuKey::Right;
    case SDL_SCANCODE_TAB: return shift ? MenuKey::Up : MenuKey::Down;
    case SDL_SCANCODE_SPACE: return typing ? MenuKey::None : once(MenuKey::Choose);
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER: return once(MenuKey::Choose);
    default: break;
  }
  // These go by meaning, since people move them to other keys, such as Caps Lock.
  if (key.sym == SDLK_ESCAPE) return once(MenuKey::Back);
  if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE) return MenuKey::Erase;
  return typing ? MenuKey::None : read_letter(key.scancode);
}

MenuKey meaning_of(Uint8 button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return MenuKey::Up;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return MenuKey::Down;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return MenuKey::Left;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return MenuKey::Right;
    case SDL_CONTROLLER_BUTTON_A: return MenuKey::Choose;
    case SDL_CONTROLLER_BUTTON_B: return MenuKey::Back;
    case SDL_CONTROLLER_BUTTON_X: return MenuKey::Erase;
    case SDL_CONTROLLER_BUTTON_Y: return MenuKey::Space;
    case SDL_CONTROLLER_BUTTON_START: return MenuKey::Start;
    default: return MenuKey::None;
  }
}

}  // namespace

MenuKey MenuInput::read(const SDL_Event& event, bool typing) {
  switch (event.type) {
    case SDL_KEYDOWN: return read_key(event.key, typing);
    case SDL_CONTROLLERBUTTONDOWN: return read_button(event.cbutton);
    case SDL_CONTROLLERAXISMOTION: return read_stick(event.caxis);
    case SDL_CONTROLLERBUTTONUP:
      if (meaning_of(event.cbutton.button) == held_) stop_repeating();
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      leaning_pad_ = kKeyboard;
      stop_repeating();
      break;
    default: break;
  }
  return MenuKey::None;
}

MenuKey MenuInput::repeat(Micros now) {
  if (held_ == MenuKey::None) return MenuKey::None;
  if (!repeats_at_) repeats_at_ = now + kRepeatsAfter;
  if (now < *repeats_at_) return MenuKey::None;
  repeats_at_ = now + kRepeatsEvery;
  return held_;
}

MenuKey MenuInput::read_button(const SDL_ControllerButtonEvent& event) {
  const MenuKey key = meaning_of(event.button);
  const bool repeats = (key >= MenuKey::Up && key <= MenuKey::Right) || key == MenuKey::Erase;
  return repeats ? hold(key) : key;
}

MenuKey MenuInput::read_stick(const SDL_ControllerAxisEvent& event) {
  if (event.axis != SDL_CONTROLLER_AXIS_LEFTX && event.axis != SDL_CONTROLLER_AXIS_LEFTY) {
    return MenuKey::None;
  }
  const int lean = std::abs(event.value);
  const bool back = event.value < 0;
  if (event.which == leaning_pad_) {
    // A quick flick can cross the middle between two frames.
    if (event.axis != leaning_axis_ || (lean >= kUpright && back == leans_back_)) {
      return MenuKey::None;
    }
    leaning_pad_ = kKeyboard;
    stop_repeating();
  }
  if (lean < kLeaning) return MenuKey::None;
  leaning_pad_ = event.which;
  leaning_axis_ = event.axis;
  leans_back_ = back;
  if (event.axis == SDL_CONTROLLER_AXIS_LEFTX) return hold(back ? MenuKey::Left : MenuKey::Right);
  return hold(back ? MenuKey::Up : MenuKey::Down);
}

MenuKey MenuInput::hold(MenuKey key) {
  repeats_at_.reset();
  return held_ = key;
}

MenuLabels menu_labels(std::optional<SDL_GameControllerType> pad) {
  if (!pad) return {.choose = "Enter", .back = "Esc", .erase = "Backspace"};
  const auto label = [&](int button) { return label_of(pad_button(button), *pad); };
  return {label(SDL_CONTROLLER_BUTTON_A), label(SDL_CONTROLLER_BUTTON_B),
          label(SDL_CONTROLLER_BUTTON_X), label(SDL_CONTROLLER_BUTTON_Y),
          label(SDL_CONTROLLER_BUTTON_START)};
}

bool is_escape(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN && read_key(event.key, false) == MenuKey::Back;
}

}  // namespace handfast::input
