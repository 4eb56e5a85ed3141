#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/sim/input.hpp"

// The shared game speed. The rules know only ticks: a slower game is one whose ticks last longer.

namespace handfast {

// A beat is a sixtieth of a second, which is one tick at full speed. Lengths are in its quarters.
constexpr int kQuartersPerBeat = 4;

constexpr int tick_quarters(std::uint8_t slowdown) {
  constexpr std::array<int, Assists::kMostSlowdown + 1> kQuarters{4, 5, 6, 8};
  return kQuarters[slowdown];
}

// 100, 80, 67 or 50.
constexpr int speed_percent(std::uint8_t slowdown) {
  const int quarters = tick_quarters(slowdown);
  return (100 * kQuartersPerBeat + quarters / 2) / quarters;
}

// From the tick that had these inputs to the next. Only a player who is here slows the room.
constexpr int tick_quarters(const TickInputs& inputs) {
  std::uint8_t slowdown = 0;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (inputs.presence[seat] != Presence::Here) continue;
    slowdown = std::max(slowdown, inputs.seats[seat].assists.slowdown);
  }
  return tick_quarters(slowdown);
}

}  // namespace handfast
