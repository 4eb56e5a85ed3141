#pragma once

#include <map>
#include <optional>

#include "client/predict/session.hpp"

namespace handfast {

// Hides corrections from the eye: the picture stays where it was, and then glides to the truth.
class Smoother {
 public:
  // A longer way, such as a respawn, is better shown at once.
  static constexpr float kLongestGlideTiles = 4;

  // Two versions of one tick. Returns the furthest that anything moved, in tiles.
  float absorb(const World& world, const State& before, const State& after);
  // Call it last in each frame, with the two states that the picture lies between.
  void glide(Micros elapsed, const State& previous, const State& current);

  [[nodiscard]] Smoothing offset(EntityId entity) const;

 private:
  float absorb(const World& world, EntityId entity, const Body& before, const Body& after);
  float absorb(EntityId entity, std::optional<Vec2> was, Vec2 position);
  void draw_runners_together(float share);

  std::map<EntityId, Smoothing> offsets_;
};

}  // namespace handfast
