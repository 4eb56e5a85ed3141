#pragma once

#include <cstdint>

#include "common/sim/input.hpp"

// These stay at `previous` until the input is well into another step: every change costs packets,
// and a thumb always trembles.

namespace handfast::input {

// How far from the hand the right stick aims when it is all the way over.
constexpr float kStickReachTiles = 14;

// Turns a pad's axis into steps from -Stick::kFull to Stick::kFull.
[[nodiscard]] std::int8_t quantise_axis(std::int16_t raw, std::int8_t previous);

// A point, in tiles from the hand. One that is too far keeps its direction. Never Aim{}.
[[nodiscard]] Aim aim_at(float x, float y, Aim previous);
// Aim{} while the stick is at rest.
[[nodiscard]] Aim aim_of_stick(std::int16_t raw_x, std::int16_t raw_y, Aim previous);

}  // namespace handfast::input
