#pragma once

#include "common/base/time.hpp"
#include "common/math/vec2.hpp"

// How potions, shots and stone feel, in the units of tuning.hpp. docs/tools.md has the figures.

namespace handfast::tuning {

struct Ballistics {
  Fixed speed;    // the most that it sets out with
  Fixed gravity;  // gained each tick
  Fixed height;   // above the feet, from which it sets out
  Vec2 level;     // its direction, to the right, when the stick is neither up nor down
  Ticks life = 0;
};
constexpr Ballistics kPotionFlight{0.42_fx, 0.012_fx, 1_fx, {1_fx, -0.45_fx}, 300};
constexpr Ballistics kShotFlight{0.48_fx, 0.008_fx, 0.5_fx, {1_fx, -0.14_fx}, 180};

// Aiming.
constexpr Ticks kToolCooldown = 24;
constexpr Ticks kPlantTicks = 8;  // a shorter press throws on the run
constexpr Fixed kPlantSpeed = 0.075_fx;

// In flight.
constexpr Fixed kProjectileRadius = 0.15_fx;  // against enemies
constexpr Fixed kRestitution = 0.85_fx;
constexpr int kMostBounces = 5;
constexpr Fixed kShotDamage = 1_fx;
// A potion thrown straight up stays this near one spot for over half a second.
constexpr Fixed kBurstRadius = 0.75_fx;

// What shots trip and fire burns.
constexpr Fixed kTriggerRadius = 0.6_fx;
constexpr Fixed kTargetHeight = 0.75_fx;  // of its middle, and a lever's
constexpr Fixed kKnotHeight = 0.4_fx;     // above a bridge's anchor
constexpr Fixed kKindlingMultiplier = 0.5_fx;
constexpr Ticks kBurnTicks = 45;

// Stone.
constexpr int kMostOutcrops = 8;
constexpr Ticks kCrackTicks = 60;  // of warning
constexpr Ticks kRubbleTicks = 24;

// Trading roles.
constexpr Ticks kOfferTicks = 5 * kTicksPerSecond;
constexpr Vec2 kTradeReach{3_fx, 4.5_fx};  // from a checkpoint

}  // namespace handfast::tuning
