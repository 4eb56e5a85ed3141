#pragma once

#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/math/curve.hpp"

namespace handfast {

struct Object;

constexpr Fixed kWidestEffect = 12_fx;  // a radius, in tiles
constexpr Ticks kLongestEffect = 5 * kTicksPerSecond;

// What an effect has dealt at multiplier 1, before one of its ticks and after it.
struct Dose {
  Fixed before;
  Fixed after;

  // A difference of running totals, so that no rounding adds up over the ticks.
  [[nodiscard]] constexpr Fixed at(Fixed multiplier) const {
    return after * multiplier - before * multiplier;
  }
};

// Damage spread over space and time. Ages are ticks on the effect's own clock, from 0.
struct DamageEffect {
  Fixed total;
  Fixed inner_radius;
  Fixed outer_radius;
  Fixed inner_multiplier;
  Fixed outer_multiplier;
  Curve curve;  // over seconds; only its shape matters

  [[nodiscard]] Ticks duration() const;
  // For a target whose nearest point is this far from the centre.
  [[nodiscard]] Fixed multiplier_at(Fixed distance) const;
  [[nodiscard]] Dose dose_at(Ticks age) const;
  // From 0 to 1, for the picture. It takes a fraction of a tick too.
  [[nodiscard]] Fixed strength_at(Fixed age) const;
};

// For a world that defines none.
const DamageEffect& usual_fire();

// Of an object of the class damage_effect that has passed the check.
DamageEffect damage_effect_of(const Object& object);
[[nodiscard]] Result<> check_damage_effect(const Object& object);

}  // namespace handfast
