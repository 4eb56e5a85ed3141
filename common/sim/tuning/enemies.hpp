#pragma once

#include "common/base/time.hpp"
#include "common/math/vec2.hpp"

// What all enemies share, and being downed, in the units of tuning.hpp. The numbers of each kind
// are in its row, in level/breeds.cpp.

namespace handfast::tuning {

constexpr int kWeakPointTimes = 3;
constexpr int kArmouredRounds = 3;  // an opening shuts each time that this share of health has gone
constexpr Ticks kScorchCueGap = 6;  // without fire, before fire counts as a new hit
constexpr Vec2 kEnemySight{12_fx, 8_fx};
constexpr Fixed kEnemyTurnSlack = 0.25_fx;  // a runner overhead is on neither side
constexpr Fixed kStingInset = 0.125_fx;     // a brush of the hem is forgiven
constexpr Ticks kBeatenTicks = 45;          // until its body is gone

constexpr Ticks kReviveTicks = 36;
constexpr int kRevivedHealth = 2;
constexpr Ticks kDownedTicks = 10 * kTicksPerSecond;  // while the partner can come
constexpr Ticks kUnheardTicks = 3 * kTicksPerSecond;  // while they are away, or far off
constexpr Ticks kForsakenTicks = kTicksPerSecond;     // when they have left, or are down too
constexpr Fixed kEarshot = 60_fx;

}  // namespace handfast::tuning
