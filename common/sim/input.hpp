#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/level/ids.hpp"

namespace handfast {

// 0 or 1. People see them as seats 1 and 2.
using Seat = std::size_t;
constexpr std::size_t kSeats = 2;
constexpr Seat other(Seat seat) { return 1 - seat; }
constexpr EntityId runner_entity(Seat seat) {
  return kFirstRunnerEntity + static_cast<EntityId>(seat);
}

// Tool aims a potion or a shot while it is held, and sends it when it comes up.
enum class Button : std::uint8_t { Jump, Hand, Throw, Use, Tool };
constexpr std::size_t kButtonCount = 5;

// One bit a Button.
using Buttons = std::uint8_t;
constexpr Buttons bit(Button button) {
  return static_cast<Buttons>(1U << static_cast<unsigned>(button));
}

enum class Command : std::uint8_t {
  None,
  Respawn,  // this runner goes back to their checkpoint
  RestartSection,
  ReturnToPartner,
  TradeRoles,
  CyclePotion,
  Mark,  // shows the partner the point aimed at
  CountDown,
};
constexpr Command kLastCommand = Command::CountDown;

// Each axis runs from -kFull to kFull. Positive y is down.
struct Stick {
  static constexpr std::int8_t kFull = 4;

  std::int8_t x = 0;
  std::int8_t y = 0;

  constexpr bool operator==(const Stick&) const = default;
};

// A point, from the runner's hand. With both 0 the stick gives a direction instead.
struct Aim {
  static constexpr std::int8_t kStepsPerTile = 4;
  static constexpr std::int8_t kFurthest = 127;

  std::int8_t x = 0;
  std::int8_t y = 0;

  constexpr bool operator==(const Aim&) const = default;
};

// The help that a player has asked of the rules.
struct Assists {
  static constexpr std::uint8_t kMostSlowdown = 3;

  bool no_damage = false;
  bool auto_catch = false;
  std::uint8_t slowdown = 0;  // the room runs at the slower of the two players' speeds

  constexpr bool operator==(const Assists&) const = default;
};

// What a player or a bot does during one tick.
struct Intent {
  Stick stick;
  Buttons held = 0;
  Buttons tapped = 0;  // went down since the last tick; needed only for those already up again
  Command command = Command::None;
  Aim aim;
  Assists assists;
};

// An intent as it travels. Presses are wrapping counters, so repeating an input presses nothing,
// and a late one delays a press but never loses it.
struct Input {
  static constexpr unsigned kCounterPeriod = 8;

  Stick stick;
  Buttons held = 0;
  std::array<std::uint8_t, kButtonCount> presses{};
  Command command = Command::None;  // the latest
  std::uint8_t commands = 0;
  Aim aim;
  Assists assists;

  [[nodiscard]] constexpr bool holds(Button button) const { return (held & bit(button)) != 0; }

  constexpr bool operator==(const Input&) const = default;
};

Input next_input(Input previous, const Intent& intent);

// What stands in for a player who has gone silent: no movement, but their grip stays held.
Input resting_input(Input last);

// The neutral input is 0. Each half fits in a fact. docs/protocol.md gives the layout.
std::uint64_t pack_input(Input input);
std::optional<Input> unpack_input(std::uint64_t bits);

enum class Presence : std::uint8_t {
  Empty,  // nobody has the seat
  Here,
  Away,  // the seat is held, but nobody is steering its runner
};

// Everything that one tick is told. Only the server sets presence.
struct TickInputs {
  std::array<Input, kSeats> seats{};
  std::array<Presence, kSeats> presence{Presence::Here, Presence::Here};

  constexpr bool operator==(const TickInputs&) const = default;
};

}  // namespace handfast
