#pragma once

#include "common/base/time.hpp"
#include "common/math/vec2.hpp"

// What players ask for, in the units of tuning.hpp.

namespace handfast::tuning {

constexpr Ticks kRestartWaits = 5 * kTicksPerSecond;  // for the partner to ask too
constexpr Ticks kReturnWaits = 3 * kTicksPerSecond;   // for the partner to stand on something
constexpr Vec2 kSideBySide{2.5_fx, 0.75_fx};

constexpr Ticks kMarkTicks = 5 * kTicksPerSecond;
constexpr int kCountFrom = 3;
constexpr Ticks kCountTicks = kTicksPerSecond;  // for each number, and for "go"

constexpr Fixed kAutoCatchReach = 8_fx;  // far enough to kneel in time

}  // namespace handfast::tuning
