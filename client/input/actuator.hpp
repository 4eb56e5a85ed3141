#pragma once

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace handfast::input {

// Something that a finger presses. Keys and pad buttons are positions, whatever is printed on them.
struct Actuator {
  enum class Kind : std::uint8_t { Key, MouseButton, PadButton, Trigger };

  Kind kind = Kind::Key;
  int code = 0;  // SDL's scancode, button or axis

  [[nodiscard]] constexpr bool is_on_pad() const { return kind >= Kind::PadButton; }

  constexpr bool operator==(const Actuator&) const = default;
};

constexpr Actuator keyboard_key(SDL_Scancode code) { return {Actuator::Kind::Key, code}; }
constexpr Actuator mouse_button(int code) { return {Actuator::Kind::MouseButton, code}; }
constexpr Actuator pad_button(int code) { return {Actuator::Kind::PadButton, code}; }
constexpr Actuator pad_trigger(int code) { return {Actuator::Kind::Trigger, code}; }

// A pad's SDL instance id, or kKeyboard, which the mouse counts as.
using Device = std::int32_t;
constexpr Device kKeyboard = -1;

struct Stroke {
  Device device = kKeyboard;
  Actuator actuator;
  bool down = false;
};

// Nothing for any other event, a key's repeat, or a trigger that is half-way. A trigger may go down
// many times before it comes up.
[[nodiscard]] std::optional<Stroke> stroke_of(const SDL_Event& event);

// For files, and the same in every layout: a key has the name of that position on a US keyboard.
[[nodiscard]] std::string name_of(Actuator actuator);
[[nodiscard]] std::optional<Actuator> actuator_named(std::string_view name, bool on_pad);

// For the screen: what the active layout, or this make of pad, prints on it.
[[nodiscard]] std::string label_of(Actuator actuator,
                                   SDL_GameControllerType make = SDL_CONTROLLER_TYPE_UNKNOWN);

}  // namespace handfast::input
