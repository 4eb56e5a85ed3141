#include "common/sim/aiming.hpp"

#include <algorithm>

#include "common/sim/flight.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

ProjectileKind kind_for(const Runner& runner) {
  if (runner.role == Role::Striker) return ProjectileKind::Shot;
  return runner.tool.potion == Potion::Fire ? ProjectileKind::FirePotion
                                            : ProjectileKind::StonePotion;
}

Vec2 launch_taking(ProjectileKind kind, Vec2 offset, Fixed ticks) {
  return {offset.x / ticks, (offset.y - drop_after(kind, ticks)) / ticks};
}

// The flight that needs the least speed lasts as long as a fall over the same distance.
Fixed gentlest_time(ProjectileKind kind, Vec2 offset) {
  const Fixed squared = length(offset) * 2 / ballistics_of(kind).gravity;
  return std::max(sqrt(product(squared, 1_fx)), 1_fx);
}

Vec2 direction_of(const Runner& runner) {
  const Stick stick = runner.input.stick;
  if (stick.y != 0) return {Fixed::from_int(stick.x), Fixed::from_int(stick.y)};
  const Vec2 level = ballistics_of(kind_for(runner)).level;
  return {level.x * (stick.x != 0 ? sign(stick.x) : runner.facing), level.y};
}

}  // namespace

Place muzzle_of(const Runner& runner) {
  const Fixed height = ballistics_of(kind_for(runner)).height;
  return {runner.body.street, runner.body.position - Vec2{{}, height}};
}

std::optional<Fixed> time_to_reach(ProjectileKind kind, Vec2 offset) {
  const auto is_possible = [&](Fixed ticks) {
    return is_within(launch_taking(kind, offset, ticks), ballistics_of(kind).speed);
  };
  Fixed slow = gentlest_time(kind, offset);
  if (!is_possible(slow)) return std::nullopt;
  if (kind != ProjectileKind::Shot) return slow;

  constexpr Fixed kCloseEnough = Fixed::ratio(1, 256);
  for (Fixed quick = 0.25_fx; slow - quick > kCloseEnough;) {
    const Fixed middle = (quick + slow) / 2;
    (is_possible(middle) ? slow : quick) = middle;
  }
  return slow;
}

Vec2 aim_of(const Runner& runner) {
  const ProjectileKind kind = kind_for(runner);
  const tuning::Ballistics& ballistics = ballistics_of(kind);
  const Aim aim = runner.input.aim;
  if (aim == Aim{}) return with_length(direction_of(runner), ballistics.speed);

  const Vec2 offset{
      Fixed::ratio(aim.x, Aim::kStepsPerTile),
      Fixed::ratio(aim.y, Aim::kStepsPerTile) - tuning::kShoulderHeight + ballistics.height};
  if (const auto ticks = time_to_reach(kind, offset)) return launch_taking(kind, offset, *ticks);
  // Out of range, this is the angle that goes furthest towards it.
  return with_length(launch_taking(kind, offset, gentlest_time(kind, offset)), ballistics.speed);
}

Projectile projectile_from(const Runner& runner, Tick now) {
  const Place muzzle = muzzle_of(runner);
  return {kind_for(runner), muzzle.street, muzzle.position, aim_of(runner), now, now};
}

std::vector<Place> flight_preview(const World& world, const State& state, const Runner& runner) {
  Effort effort{Effort::kForPreview};
  const Solids solids{world, state, &effort};
  Projectile projectile = projectile_from(runner, state.tick);
  std::vector<Place> places{muzzle_of(runner)};
  for (Tick tick = state.tick + 1;; ++tick) {
    const Leg leg = fly(solids, state, projectile, tick);
    places.push_back(leg.place);
    if (leg.fate == Fate::Ends || leg.fate == Fate::IsLost) return places;
  }
}

}  // namespace handfast
