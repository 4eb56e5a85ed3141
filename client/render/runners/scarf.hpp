#pragma once

#include <array>

#include "client/render/space.hpp"

namespace handfast::render {

// Each piece turns towards the way of the piece before it, and a wave runs down them all. Unlike a
// rope of masses, that cannot blow up at a low frame rate or after a correction.
class Scarf {
 public:
  static constexpr std::size_t kPieces = 20;
  using Curve = std::array<vec2, kPieces + 1>;

  // In street space. `velocity` is in tiles a second; `breeze` is the way that it streams at rest.
  void blow(vec2 velocity, vec2 breeze, float seconds);

  // From the knot at (0, 0).
  [[nodiscard]] Curve curve() const;

 private:
  std::array<vec2, kPieces> ways_{};
  float phase_ = 0;
  float briskness_ = 0;
};

}  // namespace handfast::render
