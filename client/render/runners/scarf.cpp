#include "client/render/runners/scarf.hpp"

namespace handfast::render {
namespace {

constexpr float kLength = 2.8F;
constexpr float kWavesPerTile = 3.9F;  // in radians
constexpr float kPieceLag = 0.014F;    // seconds

}  // namespace

void Scarf::blow(vec2 velocity, vec2 breeze, float seconds) {
  briskness_ += (ease(0, 9, length(velocity)) - briskness_) * catch_up(seconds, 0.25F);
  phase_ = std::fmod(phase_ + seconds * glm::mix(3.0F, 12.0F, briskness_), kTau);

  const vec2 lift{0, glm::mix(-0.3F, 0.3F, briskness_)};
  const vec2 wind = breeze * (1 + 1.5F * briskness_) + lift - velocity * vec2{0.25F, 0.25F};
  vec2 way = wind / std::max(length(wind), 1.0F);
  const float share = catch_up(seconds, kPieceLag);
  for (vec2& piece : ways_) way = piece = mix(piece, way, share);
}

Scarf::Curve Scarf::curve() const {
  const float step = kLength * glm::mix(0.62F, 1.0F, briskness_) / kPieces;
  Curve points{};
  for (std::size_t i = 0; i < kPieces; ++i) {
    const float share = static_cast<float>(i) / kPieces;
    const vec2 wave = unit(std::sin(kWavesPerTile * kLength * share * 0.8F - phase_) *
                           glm::mix(0.25F, 0.8F, share));
    const vec2 way = ways_[i];
    points[i + 1] = points[i] + (way * wave.x + vec2{-way.y, way.x} * wave.y) * step;
  }
  return points;
}

}  // namespace handfast::render
