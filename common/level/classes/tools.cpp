#include <cstdint>
#include <vector>

#include "common/level/classes/rows.hpp"
#include "common/level/damage_effect.hpp"
#include "common/level/object.hpp"

namespace handfast::rows {
namespace {

constexpr std::int32_t kLongestStone = 30 * kTicksPerSecond;

PropertySpec stone_seconds() {
  PropertySpec spec = seconds(5 * kTicksPerSecond, kTicksPerSecond, "How long stone lasts on it.");
  spec.most = kLongestStone;
  return spec;
}

}  // namespace

std::vector<ClassSpec> tools() {
  using enum Property;
  const DamageEffect& fire = usual_fire();
  // clang-format off
  return {
    {ObjectClass::Masonry, "masonry", Geometry::Area, false,
     "Stone potions take hold on the terrain inside it.",
     {stone_seconds(),
      whole(Pieces, "pieces", 3, 1, 4,
            "How many outcrops it bears at once, counting those built on others.")}},
    {ObjectClass::Target, "target", Geometry::Spot, true, "A shot turns it on.",
     {seconds(0, 0, "How long it stays on. 0 is for good."), global()}},
    {ObjectClass::Thicket, "thicket", Geometry::Area, true,
     "A solid that fire burns away. It is on once it has gone.", {global()}},
    {ObjectClass::DamageEffect, "damage_effect", Geometry::Area, false,
     "What fire does when it breaks inside this rectangle. One named fire holds everywhere else.",
     {number(Total, "total", fire.total, 0_fx, 100_fx, "The health that it takes at multiplier 1."),
      number(InnerRadius, "inner_radius", fire.inner_radius, 0_fx, kWidestEffect, "In tiles."),
      number(OuterRadius, "outer_radius", fire.outer_radius, 0.25_fx, kWidestEffect,
             "In tiles. Nothing is dealt beyond it."),
      number(InnerMultiplier, "inner_multiplier", fire.inner_multiplier, 0_fx, 8_fx,
             "At the inner radius, and within it."),
      number(OuterMultiplier, "outer_multiplier", fire.outer_multiplier, 0_fx, 8_fx,
             "At the outer radius."),
      numbers(Curve, "curve", 0_fx, 100_fx,
              "Its keys, each a time in seconds and a strength. With none it has fire's curve."),
      numbers(LinearKeys, "linear_keys", 1_fx, Fixed::from_int(handfast::Curve::kMostKeys),
              "The keys, counted from 1, that lead on in a straight line. The others are cubic.")},
     check_damage_effect},
  };
  // clang-format on
}

}  // namespace handfast::rows
