#pragma once

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace handfast::input {

// Something that a finger presses. Keys and pad buttons are positions, whatever is printed on them.
struct Actuator {
  enum class Kind : std::uint8_t { Key, MouseButton, PadButton, Trigger, StickBack, StickForth };

  Kind kind = Kind::Key;
  int code = 0;  // SDL's scancode, button or axis

  [[nodiscard]] constexpr bool is_on_pad() const { return kind >= Kind::PadButton; }
  [[nodiscard]] constexpr bool is_stick() const { return kind >= Kind::StickBack; }

  constexpr bool operator==(const Actuator&) const = default;
};

constexpr Actuator keyboard_key(SDL_Scancode code) { return {Actuator::Kind::Key, code}; }
constexpr Actuator mouse_button(int code) { return {Actuator::Kind::MouseButton, code}; }
constexpr Actuator pad_button(int code) { return {Actuator::Kind::PadButton, code}; }
constexpr Actuator pad_trigger(int code) { return {Actuator::Kind::Trigger, code}; }
// Half of an axis: `way` is -1 for left or up, and 1 for right or down.
constexpr Actuator pad_stick(int axis, int way) {
  return {way < 0 ? Actuator::Kind::StickBack : Actuator::Kind::StickForth, axis};
}

// A pad's SDL instance id, or kKeyboard, which the mouse counts as.
using Device = std::int32_t;
constexpr Device kKeyboard = -1;

struct Stroke {
  Device device = kKeyboard;
  Actuator actuator;
  bool down = false;
};

// None for any other event, a key's repeat, or a trigger that is half-way. A stick has one for each
// half of its axis, releases first. A trigger or a stick may go down many times before it comes up.
[[nodiscard]] std::vector<Stroke> strokes_of(const SDL_Event& event);
// The one of those that goes down.
[[nodiscard]] std::optional<Stroke> press_of(const SDL_Event& event);
// By its position, except for Escape, which people move to other keys such as Caps Lock.
[[nodiscard]] Actuator key_of(const SDL_Keysym& key);

// For files, and the same in every layout: a key has the name of that position on a US keyboard.
[[nodiscard]] std::string name_of(Actuator actuator);
[[nodiscard]] std::optional<Actuator> actuator_named(std::string_view name, bool on_pad);

// For the screen: what the active layout, or this make of pad, prints on it.
[[nodiscard]] std::string label_of(Actuator actuator,
                                   SDL_GameControllerType make = SDL_CONTROLLER_TYPE_UNKNOWN);

}  // namespace handfast::input
