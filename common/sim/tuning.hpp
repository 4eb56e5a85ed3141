#pragma once

#include <array>

#include "common/base/time.hpp"
#include "common/math/vec2.hpp"

// Every number that sets how the game feels. Lengths are in tiles, speeds in tiles a tick.

namespace handfast::tuning {

// The body.
constexpr Vec2 kRunnerSize{0.75_fx, 1.5_fx};
constexpr Fixed kShoulderHeight = 1_fx;
constexpr int kHealth = 3;

// Hands.
constexpr Ticks kStanceOutlasts = 12;
constexpr Ticks kReachTicks = 15;
constexpr Ticks kWindUpTicks = 18;
constexpr Ticks kLinkedDelay = 6;

// Falling out of the world.
constexpr Ticks kRespawnTicks = 30;
constexpr Ticks kSafeTicks = 75;  // after a hit

}  // namespace handfast::tuning
