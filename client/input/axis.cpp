#include "client/input/axis.hpp"

#include <algorithm>
#include <cmath>

#include "common/sim/input.hpp"

namespace handfast::input {
namespace {

constexpr float kRawLimit = 32767;
constexpr float kDeadZone = 0.15F;
// A stick in a round gate reaches only 0.71 on a diagonal, which should still be a run.
constexpr float kFullTilt = 0.75F;
constexpr float kHysteresis = 0.25F;  // in steps

}  // namespace

std::int8_t quantise_axis(std::int16_t raw, std::int8_t previous) {
  const float tilt = static_cast<float>(raw) / kRawLimit;
  const float share = std::clamp((std::abs(tilt) - kDeadZone) / (kFullTilt - kDeadZone), 0.F, 1.F);
  const float steps = std::copysign(share * Stick::kFull, tilt);
  if (std::abs(steps - static_cast<float>(previous)) < 0.5F + kHysteresis) return previous;
  return static_cast<std::int8_t>(std::lround(steps));
}

}  // namespace handfast::input
