#pragma once

#include <cstdint>

namespace handfast::input {

// Turns a pad's axis into steps from -Stick::kFull to Stick::kFull. It stays at `previous` until
// the axis is well into another step: every change costs packets, and a thumb always trembles.
[[nodiscard]] std::int8_t quantise_axis(std::int16_t raw, std::int8_t previous);

}  // namespace handfast::input
