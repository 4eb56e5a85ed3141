#pragma once

#include <cstdint>
#include <span>

#include "common/sim/events.hpp"
#include "common/sim/input.hpp"

namespace handfast::input {

// A pad's heavy and light motors, each from 0 to 1.
struct Rumble {
  float heavy = 0;
  float light = 0;
  std::uint32_t milliseconds = 0;
};

// The strongest that the seat's runner feels of these events. It lasts no time if there is none.
[[nodiscard]] Rumble rumble_for(std::span<const Event> events, Seat seat);

}  // namespace handfast::input
