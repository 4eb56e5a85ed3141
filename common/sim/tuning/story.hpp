#pragma once

#include "common/base/time.hpp"
#include "common/math/vec2.hpp"

// The story and the city's works, in the units of tuning.hpp.

namespace handfast::tuning {

constexpr Ticks kLeastLineTicks = 2 * kTicksPerSecond;
constexpr Ticks kTicksPerLetter = 3;
constexpr Ticks kLineGap = 20;  // between one line and the next

// A fall takes a runner out of a hint's area for a while, and they are no less stuck for that.
constexpr Ticks kHintForgets = 10 * kTicksPerSecond;

constexpr Vec2 kKeepsakeSize{1_fx, 1.25_fx};

constexpr Ticks kFigureFadeTicks = 45;
constexpr Fixed kFigureFooting = 0.5_fx;   // how near a floor must be for her to wait on it
constexpr Fixed kFigureResumes = 0.75_fx;  // of her lead, so that she does not stutter

constexpr Fixed kLanternHeight = 1_fx;  // above the feet

constexpr Fixed kLeastKerbHeight = 0.5_fx;  // a crate would ride over a much lower one
constexpr Vec2 kDrumSize{0.75_fx, 1_fx};
constexpr Fixed kJamReach = 0.125_fx;

constexpr Fixed kMostStretchWeight = 4_fx;  // in runners

}  // namespace handfast::tuning
