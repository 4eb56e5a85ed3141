#include "client/input/menu_input.hpp"

#include <algorithm>

namespace handfast::input {
namespace {

bool is_text(const SDL_Keysym& key) {
  const bool on_keypad = key.scancode >= SDL_SCANCODE_KP_DIVIDE &&
                         key.scancode <= SDL_SCANCODE_KP_PERIOD &&
                         key.scancode != SDL_SCANCODE_KP_ENTER;
  return on_keypad ||
         (key.sym >= SDLK_SPACE && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0);
}

// What a key means in any program's text field. It goes by meaning, since people move these.
MenuKey editing_key(const SDL_Keysym& key) {
  switch (key.sym) {
    case SDLK_TAB: return (key.mod & KMOD_SHIFT) != 0 ? MenuKey::Up : MenuKey::Down;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return MenuKey::Choose;
    case SDLK_ESCAPE: return MenuKey::Back;
    case SDLK_BACKSPACE:
    case SDLK_DELETE: return MenuKey::Erase;
    default: return MenuKey::None;
  }
}

bool repeats(MenuKey key) {
  return (key >= MenuKey::Up && key <= MenuKey::Right) || key == MenuKey::Erase;
}

}  // namespace

MenuKey MenuInput::read(const SDL_Event& event, bool typing) {
  if (event.type == SDL_KEYDOWN) return read_key(event.key, typing);
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    leaning_.clear();
    stop_repeating();
  }
  MenuKey key = MenuKey::None;
  for (const Stroke& stroke : strokes_of(event)) {
    if (stroke.actuator.is_on_pad()) key = read_pad(stroke);
  }
  return key;
}

MenuKey MenuInput::repeat(Micros now) {
  if (held_ == MenuKey::None) return MenuKey::None;
  if (!repeats_at_) repeats_at_ = now + kRepeatsAfter;
  if (now < *repeats_at_) return MenuKey::None;
  repeats_at_ = now + kRepeatsEvery;
  return held_;
}

MenuKey MenuInput::meaning_of(Actuator actuator) const {
  switch (bindings_.control_in(Realm::Menu, actuator).value_or(Control{})) {
    case Control::MenuUp: return MenuKey::Up;
    case Control::MenuDown: return MenuKey::Down;
    case Control::MenuLeft: return MenuKey::Left;
    case Control::MenuRight: return MenuKey::Right;
    case Control::MenuChoose: return MenuKey::Choose;
    case Control::MenuBack: return MenuKey::Back;
    case Control::MenuErase: return MenuKey::Erase;
    case Control::MenuSpace: return MenuKey::Space;
    case Control::MenuDone: return MenuKey::Start;
    default: return MenuKey::None;
  }
}

MenuKey MenuInput::read_key(const SDL_KeyboardEvent& event, bool typing) const {
  const SDL_Keysym& key = event.keysym;
  const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  if ((control && key.sym == SDLK_v) || (shift && key.sym == SDLK_INSERT)) return MenuKey::Paste;
  if (typing && is_text(key)) return MenuKey::None;

  // Outside a text field, an editing key keeps its meaning until it is given another.
  MenuKey meaning = meaning_of(key_of(key));
  const MenuKey editing = editing_key(key);
  if (meaning == MenuKey::None || (typing && editing != MenuKey::None)) meaning = editing;
  // A held key must not run on through the next menu.
  return event.repeat == 0 || repeats(meaning) ? meaning : MenuKey::None;
}

MenuKey MenuInput::read_pad(const Stroke& stroke) {
  const Actuator actuator = stroke.actuator;
  const auto is_same = [&](const Stroke& other) {
    return other.device == stroke.device && other.actuator == actuator;
  };
  if (!stroke.down) {
    std::erase_if(leaning_, is_same);
    if (actuator == held_by_) stop_repeating();
    return MenuKey::None;
  }
  if (actuator.kind != Actuator::Kind::PadButton) {
    // A stick must come back before it moves the choice again, or another way.
    const auto is_same_stick = [&](const Stroke& other) {
      return other.device == stroke.device && other.actuator.code / 2 == actuator.code / 2;
    };
    if (std::ranges::any_of(leaning_, is_same) ||
        (actuator.is_stick() && std::ranges::any_of(leaning_, is_same_stick))) {
      return MenuKey::None;
    }
    leaning_.push_back(stroke);
  }
  const MenuKey key = meaning_of(actuator);
  if (repeats(key)) {
    repeats_at_.reset();
    held_ = key;
    held_by_ = actuator;
  }
  return key;
}

MenuLabels menu_labels(std::optional<SDL_GameControllerType> pad, const Bindings& bindings) {
  const auto label = [&](Control control) {
    const Bindings::Actuators& bound = bindings.of({pad ? Scheme::Pad : Scheme::LeftKeys, control});
    return bound.empty() ? "" : label_of(bound.front(), pad.value_or(SDL_CONTROLLER_TYPE_UNKNOWN));
  };
  return {label(Control::MenuChoose), label(Control::MenuBack), label(Control::MenuErase),
          label(Control::MenuSpace), label(Control::MenuDone)};
}

std::optional<Control> window_control_of(const SDL_Event& event, const Bindings& bindings,
                                         bool typing) {
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return std::nullopt;
  const SDL_Keysym& key = event.key.keysym;
  if (key.sym == SDLK_RETURN && (key.mod & KMOD_ALT) != 0) return Control::FullScreen;
  if (typing && (is_text(key) || editing_key(key) != MenuKey::None)) return std::nullopt;
  return bindings.control_in(Realm::Window, key_of(key));
}

}  // namespace handfast::input
