#include "client/input/axis.hpp"

#include <algorithm>
#include <cmath>

namespace handfast::input {
namespace {

constexpr float kRawLimit = 32767;
constexpr float kDeadZone = 0.15F;
// A stick in a round gate reaches only 0.71 on a diagonal, which should still be a run.
constexpr float kFullTilt = 0.75F;
constexpr float kHysteresis = 0.25F;  // in steps
constexpr float kAimDeadZone = 0.25F;

std::int8_t settle(float steps, std::int8_t previous) {
  if (std::abs(steps - static_cast<float>(previous)) < 0.5F + kHysteresis) return previous;
  return static_cast<std::int8_t>(std::lround(steps));
}

}  // namespace

std::int8_t quantise_axis(std::int16_t raw, std::int8_t previous) {
  const float tilt = static_cast<float>(raw) / kRawLimit;
  const float share = std::clamp((std::abs(tilt) - kDeadZone) / (kFullTilt - kDeadZone), 0.F, 1.F);
  return settle(std::copysign(share * Stick::kFull, tilt), previous);
}

Aim aim_at(float x, float y, Aim previous) {
  constexpr float kFurthest = static_cast<float>(Aim::kFurthest) / Aim::kStepsPerTile;
  const float scale =
      Aim::kStepsPerTile * kFurthest / std::max({std::abs(x), std::abs(y), kFurthest});
  const Aim aim{settle(x * scale, previous.x), settle(y * scale, previous.y)};
  return aim == Aim{} ? Aim{0, 1} : aim;
}

Aim aim_of_stick(std::int16_t raw_x, std::int16_t raw_y, Aim previous) {
  const float x = static_cast<float>(raw_x) / kRawLimit;
  const float y = static_cast<float>(raw_y) / kRawLimit;
  const float tilt = std::hypot(x, y);
  if (tilt <= kAimDeadZone) return {};
  // It starts a tile out, where the steps are already fine enough to give a direction.
  const float share = (std::min(tilt, 1.F) - kAimDeadZone) / (1 - kAimDeadZone);
  const float tiles = std::lerp(1.F, kStickReachTiles, share);
  return aim_at(x / tilt * tiles, y / tilt * tiles, previous);
}

}  // namespace handfast::input
