#include "common/sim/flight.hpp"

#include <algorithm>

#include "common/sim/crossing.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/triggers.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

// Whatever comes first: a solid, an enemy, or for a shot something to trip.
Leg first_met(const Solids& solids, const State& state, ProjectileKind kind, Place from,
              Vec2 move) {
  Leg leg{.place = {from.street, from.position + move}, .solid = trace(solids, from, move)};
  if (leg.solid) leg.place.position = leg.solid->point;

  // The rest are looked for only as far as the solid, so nothing is hit through a wall.
  const Vec2 clear = leg.place.position - from.position;
  Fixed nearest = 2_fx;
  if (const auto hit = sweep_enemies(solids.world(), state, from, clear, tuning::kProjectileRadius,
                                     sender_of(kind))) {
    leg = {.place = hit->place, .enemy = hit};
    nearest = hit->share;
  }
  if (kind != ProjectileKind::Shot) return leg;
  const Box region = box_around(from.position, from.position + clear);
  for_each_object_near(solids.world(), from.street, region, [&](const Object& object, Vec2 shift) {
    const auto middle = trigger_of(object, state);
    if (!middle) return;
    const auto share =
        passes_within(from.position - *middle - shift, clear, tuning::kTriggerRadius);
    if (!share || *share >= nearest) return;
    const Place there{from.street, from.position + clear * *share};
    if (!is_in_sight(solids, there, *middle + shift)) return;
    leg = {.place = there, .trigger = &object};
    nearest = *share;
  });
  return leg;
}

bool bounces(const Projectile& projectile, const Leg& leg) {
  if (projectile.kind != ProjectileKind::Shot || projectile.bounces >= tuning::kMostBounces) {
    return false;
  }
  if (leg.enemy) return leg.enemy->response == Response::Deflect;
  return leg.solid && !is_spawned(leg.solid->owner);
}

Vec2 rebound(const Leg& leg, Vec2 velocity) {
  const Vec2 normal = leg.solid ? leg.solid->normal : leg.enemy->normal;
  const Vec2 motion = leg.solid ? leg.solid->motion : Vec2{};
  const Fixed closing = std::min(narrow(dot(velocity - motion, normal)), Fixed{});
  return limit(velocity - normal * (closing * (1_fx + tuning::kRestitution)), tuning::kTopSpeed);
}

// The whole arc goes over, so the flight is the same as on one long street.
void change_street(const World& world, const State& state, Projectile& projectile, Place& place) {
  const Vec2 before = place.position;
  if (!cross_ways(world, state, place)) return;
  projectile.street = place.street;
  projectile.from += place.position - before;
}

}  // namespace

Fixed drop_after(ProjectileKind kind, Fixed ticks) {
  return ballistics_of(kind).gravity / 2 * ticks * ticks;
}

Place place_at(const Projectile& projectile, Tick tick) {
  const Ticks age = tick > projectile.since ? tick - projectile.since : 0;
  const Fixed ticks = Fixed::from_int(std::min(age, ballistics_of(projectile.kind).life));
  return {projectile.street, projectile.from + projectile.launch * ticks +
                                 Vec2{{}, drop_after(projectile.kind, ticks)}};
}

std::optional<Fixed> passes_within(Vec2 start, Vec2 move, Fixed radius) {
  if (!touches(grown(box_around(start, start + move), {radius, radius}), {})) return std::nullopt;
  const Wide whole = dot(move, move);
  const Wide part = std::clamp(dot(-start, move), Wide{}, whole);
  const Fixed share = whole == Wide{} ? Fixed{} : Fixed::ratio(part.raw, whole.raw);
  return is_within(start + move * share, radius) ? std::optional{share} : std::nullopt;
}

Leg fly(const Solids& solids, const State& state, Projectile& projectile, Tick now) {
  const World& world = solids.world();
  const Place from = place_at(projectile, now - 1);
  const Vec2 move = place_at(projectile, now).position - from.position;
  Leg leg = first_met(solids, state, projectile.kind, from, move);

  if (bounces(projectile, leg)) {
    leg.fate = Fate::Bounces;
    projectile.from = leg.place.position;
    projectile.launch = rebound(leg, move);
    projectile.since = now;
    ++projectile.bounces;
  } else if (leg.solid || leg.enemy || leg.trigger != nullptr) {
    leg.fate = Fate::Ends;
    return leg;
  }
  change_street(world, state, projectile, leg.place);

  const bool is_old = !within(ballistics_of(projectile.kind).life, projectile.sent_at, now);
  // Pinched by a door, or overtaken by something that appeared.
  if (is_old || is_inside(solids, leg.place)) leg.fate = Fate::Ends;
  const bool has_fallen =
      leg.place.position.y > world.street(leg.place.street).size.y + tuning::kFallDepth;
  if (has_fallen || !state.is_awake(leg.place.street)) leg.fate = Fate::IsLost;
  return leg;
}

}  // namespace handfast
