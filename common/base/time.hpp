#pragma once

#include <cstdint>

namespace handfast {

// A moment in a room. The first tick is 1, so that 0 can mean "never".
using Tick = std::uint32_t;
// A length of time in a room.
using Ticks = std::uint32_t;
// A moment on a monotonic clock, real or fake, or a length of time on it.
using Micros = std::int64_t;

constexpr Tick kNever = 0;
constexpr Ticks kTicksPerSecond = 60;
constexpr Micros kMicrosPerSecond = 1'000'000;

// Whether `now` is one of the `window` ticks that begin at `moment`.
constexpr bool within(Ticks window, Tick moment, Tick now) {
  return moment != kNever && now - moment < window;
}

}  // namespace handfast
