#include "common/sim/input.hpp"

#include <cstdlib>

namespace handfast {
namespace {

constexpr unsigned kAxisBits = 4;
constexpr unsigned kCounterBits = 3;
constexpr unsigned kCommandBits = 4;
static_assert(1U << kCounterBits == Input::kCounterPeriod);

std::uint8_t counted(std::uint8_t counter) { return (counter + 1U) % Input::kCounterPeriod; }

std::int8_t signed_axis(unsigned bits) {
  return static_cast<std::int8_t>(static_cast<int>(bits ^ 8U) - 8);
}

}  // namespace

Input next_input(Input previous, const Intent& intent) {
  Input input = previous;
  input.stick = intent.stick;
  input.held = intent.held;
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
  last.held &= bit(Button::Hand) | bit(Button::Use);
  return last;
}

std::uint32_t pack_input(Input input) {
  std::uint32_t bits = 0;
  unsigned used = 0;
  const auto put = [&](auto value, unsigned width) {
    bits |= (static_cast<std::uint8_t>(value) & ((1U << width) - 1)) << used;
    used += width;
  };
  put(input.stick.x, kAxisBits);
  put(input.stick.y, kAxisBits);
  put(input.held, kButtonCount);
  for (const std::uint8_t presses : input.presses) put(presses, kCounterBits);
  put(input.commands, kCounterBits);
  put(input.command, kCommandBits);
  return bits;
}

std::optional<Input> unpack_input(std::uint64_t bits) {
  const auto take = [&](unsigned width) {
    const auto value = static_cast<std::uint8_t>(bits & ((1U << width) - 1));
    bits >>= width;
    return value;
  };
  Input input;
  input.stick.x = signed_axis(take(kAxisBits));
  input.stick.y = signed_axis(take(kAxisBits));
  input.held = take(kButtonCount);
  for (std::uint8_t& presses : input.presses) presses = take(kCounterBits);
  input.commands = take(kCounterBits);
  input.command = static_cast<Command>(take(kCommandBits));

  const bool valid = bits == 0 && input.command <= kLastCommand &&
                     std::abs(input.stick.x) <= Stick::kFull &&
                     std::abs(input.stick.y) <= Stick::kFull;
  return valid ? std::optional{input} : std::nullopt;
}

}  // namespace handfast
