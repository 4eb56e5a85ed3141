#pragma once

#include "common/base/time.hpp"
#include "common/math/fixed.hpp"

// Alleys and gates, in the units of tuning.hpp.

namespace handfast::tuning {

constexpr Fixed kOverlapReach = 12_fx;  // what flies this near a gate goes through with the runners

constexpr Fixed kAtMouth = 1_fx;      // from the foremost feet to an alley's mouth, when they turn
constexpr Fixed kPastMouth = 6_fx;    // a turn that was announced late may end this far beyond it
constexpr Fixed kIntoAlley = 0.5_fx;  // from the other mouth to the hindmost feet, after the turn
constexpr Ticks kTurnTimeout = 45;    // a pair that something keeps from the mouth is released
constexpr Fixed kAlleyPromptReach = 9_fx;
constexpr Fixed kLeastLeapSpeed = 0.1_fx;  // a slower runner is left to step into the gap
constexpr Fixed kGapLeapSpeed = 0.31_fx;   // clears 5 tiles at a run

}  // namespace handfast::tuning
