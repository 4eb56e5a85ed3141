#include "common/sim/input.hpp"

#include <cstdlib>
#include <type_traits>

namespace handfast {
namespace {

constexpr unsigned kAxisBits = 4;
constexpr unsigned kCounterBits = 3;
constexpr unsigned kCommandBits = 4;
constexpr unsigned kAimBits = 8;
constexpr unsigned kSlowdownBits = 2;
static_assert(1U << kCounterBits == Input::kCounterPeriod);

std::uint8_t counted(std::uint8_t counter) { return (counter + 1U) % Input::kCounterPeriod; }

// Calls visit(value, width) for each part of a packed input, from the lowest bit. What changes most
// often comes first, which keeps varints short.
void for_each_part(Input& input, auto&& visit) {
  constexpr auto kTool = static_cast<unsigned>(Button::Tool);
  auto others_held = static_cast<Buttons>(input.held & ~bit(Button::Tool));
  bool tool_held = input.holds(Button::Tool);
  bool unused = false;

  visit(input.stick.x, kAxisBits);
  visit(input.stick.y, kAxisBits);
  visit(others_held, kTool);
  for (unsigned button = 0; button < kTool; ++button) visit(input.presses[button], kCounterBits);
  visit(input.commands, kCounterBits);
  visit(input.command, kCommandBits);
  visit(unused, 1);  // the sign of the lower half

  visit(tool_held, 1);
  visit(input.presses[kTool], kCounterBits);
  visit(input.aim.x, kAimBits);
  visit(input.aim.y, kAimBits);
  visit(input.assists.no_damage, 1);
  visit(input.assists.auto_catch, 1);
  visit(input.assists.slowdown, kSlowdownBits);

  input.held = tool_held ? others_held | bit(Button::Tool) : others_held;
}

}  // namespace

Input next_input(Input previous, const Intent& intent) {
  Input input = previous;
  input.stick = intent.stick;
  input.held = intent.held;
  input.aim = intent.aim;
  input.assists = intent.assists;
  const unsigned pressed = intent.tapped | (intent.held & ~unsigned{previous.held});
  for (std::size_t button = 0; button < kButtonCount; ++button) {
    if ((pressed >> button & 1U) != 0) input.presses[button] = counted(input.presses[button]);
  }
  if (intent.command != Command::None) {
    input.command = intent.command;
    input.commands = counted(input.commands);
  }
  return input;
}

Input resting_input(Input last) {
  last.stick = {};
  last.held &= bit(Button::Hand) | bit(Button::Use) | bit(Button::Tool);
  return last;
}

std::uint64_t pack_input(Input input) {
  std::uint64_t bits = 0;
  unsigned used = 0;
  for_each_part(input, [&](auto value, unsigned width) {
    bits |= std::uint64_t{static_cast<std::uint8_t>(value) & ((1U << width) - 1)} << used;
    used += width;
  });
  return bits;
}

std::optional<Input> unpack_input(std::uint64_t bits) {
  Input input;
  std::uint64_t rest = bits;
  for_each_part(input, [&]<typename T>(T& value, unsigned width) {
    const auto part = static_cast<unsigned>(rest & ((1U << width) - 1));
    const unsigned sign = std::is_signed_v<T> ? 1U << (width - 1) : 0;
    value = static_cast<T>((part ^ sign) - sign);
    rest >>= width;
  });
  const bool valid =
      pack_input(input) == bits && input.command <= kLastCommand &&
      std::abs(input.stick.x) <= Stick::kFull && std::abs(input.stick.y) <= Stick::kFull &&
      std::abs(input.aim.x) <= Aim::kFurthest && std::abs(input.aim.y) <= Aim::kFurthest;
  return valid ? std::optional{input} : std::nullopt;
}

}  // namespace handfast
