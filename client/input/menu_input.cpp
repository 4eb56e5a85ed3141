#include "client/input/menu_input.hpp"

#include <cstdlib>

namespace handfast::input {
namespace {

constexpr int kLeaning = 20'000;
constexpr int kUpright = 10'000;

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
    case SDL_SCANCODE_TAB: return shift ? MenuKey::Up : MenuKey::Down;
    case SDL_SCANCODE_W: return typing ? MenuKey::None : MenuKey::Up;
    case SDL_SCANCODE_S: return typing ? MenuKey::None : MenuKey::Down;
    case SDL_SCANCODE_SPACE: return typing ? MenuKey::None : once(MenuKey::Choose);
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER: return once(MenuKey::Choose);
    default: break;
  }
  // These go by meaning, since people move them to other keys, such as Caps Lock.
  if (key.sym == SDLK_ESCAPE) return once(MenuKey::Back);
  return key.sym == SDLK_BACKSPACE ? MenuKey::Erase : MenuKey::None;
}

MenuKey read_button(const SDL_ControllerButtonEvent& event) {
  switch (event.button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return MenuKey::Up;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return MenuKey::Down;
    case SDL_CONTROLLER_BUTTON_A:
    case SDL_CONTROLLER_BUTTON_START: return MenuKey::Choose;
    case SDL_CONTROLLER_BUTTON_B: return MenuKey::Back;
    case SDL_CONTROLLER_BUTTON_X: return MenuKey::Erase;
    default: return MenuKey::None;
  }
}

}  // namespace

MenuKey MenuInput::read(const SDL_Event& event, bool typing) {
  switch (event.type) {
    case SDL_KEYDOWN: return read_key(event.key, typing);
    case SDL_CONTROLLERBUTTONDOWN: return read_button(event.cbutton);
    case SDL_CONTROLLERAXISMOTION: return read_stick(event.caxis);
    default: return MenuKey::None;
  }
}

MenuKey MenuInput::read_stick(const SDL_ControllerAxisEvent& event) {
  if (event.axis != SDL_CONTROLLER_AXIS_LEFTY) return MenuKey::None;
  const int lean = std::abs(event.value);
  if (event.which == leaning_pad_) {
    if (lean < kUpright) leaning_pad_ = -1;
    return MenuKey::None;
  }
  if (lean < kLeaning) return MenuKey::None;
  leaning_pad_ = event.which;
  return event.value < 0 ? MenuKey::Up : MenuKey::Down;
}

bool asks_to_pause(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN) return read_key(event.key, false) == MenuKey::Back;
  return event.type == SDL_CONTROLLERBUTTONDOWN &&
         event.cbutton.button == SDL_CONTROLLER_BUTTON_START;
}

}  // namespace handfast::input
