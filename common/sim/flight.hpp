#pragma once

#include <cstdint>
#include <optional>

#include "common/sim/enemy_hits.hpp"
#include "common/sim/trace.hpp"
#include "common/sim/tuning/tools.hpp"

// How potions and shots fly. Nothing here changes the state, so the preview calls it too.

namespace handfast {

constexpr const tuning::Ballistics& ballistics_of(ProjectileKind kind) {
  return kind == ProjectileKind::Shot ? tuning::kShotFlight : tuning::kPotionFlight;
}

constexpr Role sender_of(ProjectileKind kind) {
  return kind == ProjectileKind::Shot ? Role::Striker : Role::Alchemist;
}

// How far something that was not moving has fallen after this many ticks.
Fixed drop_after(ProjectileKind kind, Fixed ticks);

// On its present arc, whatever is in the way. Before that arc began, it is at the arc's start.
Place place_at(const Projectile& projectile, Tick tick);

// The share of a move from `start` at which it comes nearest to the origin, if within the radius.
std::optional<Fixed> passes_within(Vec2 start, Vec2 move, Fixed radius);

enum class Fate : std::uint8_t {
  Flies,
  Bounces,
  Ends,
  IsLost,  // out of the world, where nothing comes of it
};

// What one tick of flight came to. It met at most one thing.
struct Leg {
  Fate fate = Fate::Flies;
  Place place;
  std::optional<Touch> solid;
  std::optional<EnemyHit> enemy;
  const Object* trigger = nullptr;
};

// The one step function: takes the projectile from the tick before `now` to `now`.
Leg fly(const Solids& solids, const State& state, Projectile& projectile, Tick now);

}  // namespace handfast
