#include "common/sim/enemy_hits.hpp"

#include <algorithm>
#include <cstdint>

#include "common/math/contact.hpp"
#include "common/sim/enemy_shapes.hpp"
#include "common/sim/systems/actor.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

struct Touch {
  Contact contact;
  Response response = Response::Ignore;
};

// A ball whose centre is inside a closed hitbox: it began there, the enemy moved over it, or it
// came in by a part that ignores it.
std::optional<Touch> touch_within(const Hitbox& hitbox, const Polygon& outline, Vec2 from,
                                  Vec2 move) {
  constexpr Fixed kStride = 0.0625_fx;
  if (!outline.is_closed()) return std::nullopt;
  if (const Response response = hitbox.response_at(from);
      response != Response::Ignore && contains(outline, from)) {
    const Vec2 normal = way_out(outline, from);
    if (response == Response::Deflect && dot(move, normal) >= Wide{}) return std::nullopt;
    return Touch{{{}, from, normal}, response};
  }
  const Fixed range = length(move);
  const int steps = (range / kStride).floor() + 1;
  for (int step = 0; step < steps; ++step) {
    const Vec2 before = from + move * step / steps;
    const Vec2 after = from + move * (step + 1) / steps;
    const Response response = hitbox.response_at(after);
    if (response == Response::Ignore || !contains(outline, after)) continue;
    const bool is_across = hitbox.response_at({before.x, after.y}) == Response::Ignore;
    const Vec2 back = is_across ? Vec2{-move.x, {}} : Vec2{{}, -move.y};
    return Touch{{range * step / steps, before, with_length(back, 1_fx)}, response};
  }
  return std::nullopt;
}

std::optional<Touch> touch_of(const Hitbox& hitbox, Vec2 from, Vec2 move, Fixed radius) {
  const Polygon outline = hitbox.outline();
  if (const auto contact = cast_ball(outline, from, move, radius)) {
    const Response response = hitbox.response_at(contact->centre);
    if (response != Response::Ignore) return Touch{*contact, response};
  }
  return touch_within(hitbox, outline, from, move);
}

// Calls visit(object, enemy, its feet in this street, its hitboxes) for those near the region.
void for_each_target(const World& world, const State& state, StreetId street, Box region,
                     auto&& visit) {
  for (const auto& row : state.enemies) {
    const Object& object = world.object(row.id);
    const auto feet = world.seen_from(street, row.value.body.place());
    if (!feet || object.kind != ObjectClass::Enemy || row.value.act == Act::Beaten) continue;
    const auto is_near = [&](const Hitbox& hitbox) {
      const Box box = hitbox.box;
      return touches(region - *feet,
                     box_around(as_facing(row.value, box.min), as_facing(row.value, box.max)));
    };
    if (std::ranges::any_of(breed_of(object).hitboxes, is_near)) {
      visit(object, row.value, *feet, hitboxes_of(object));
    }
  }
}

Response through_armour(Response response, const Object& object, const Enemy& enemy, Role sender) {
  const bool wounds = response == Response::Hurt || response == Response::WeakPoint;
  const bool is_bare =
      breed_of(object).work.opening == 0 || (enemy.act == Act::Open && sender != enemy.quarry);
  return wounds && !is_bare ? Response::Deflect : response;
}

EventKind cue_of(Response response) {
  switch (response) {
    case Response::Hurt: return EventKind::EnemyHurt;
    case Response::WeakPoint: return EventKind::EnemyHitWeakPoint;
    case Response::Deflect: return EventKind::EnemyDeflected;
    default: return EventKind::EnemyAbsorbed;
  }
}

// Null if something else has beaten it since it was found.
Enemy* still_standing(State& state, EntityId id) {
  const Enemy* enemy = state.enemies.find(id);
  return enemy != nullptr && enemy->act != Act::Beaten ? &state.enemies[id] : nullptr;
}

void respond(const TickContext& tick, EntityId id, Enemy& enemy, Response response, Fixed damage) {
  if (response != Response::Hurt && response != Response::WeakPoint) {
    enemy.parried_at = tick.now;
    return;
  }
  if (damage <= Fixed{}) return;
  const Object& object = tick.world.object(id);
  const int times = response == Response::WeakPoint ? tuning::kWeakPointTimes : 1;
  const Fixed health = health_of(object);
  const auto rounds_lost = [&] {
    return std::int64_t{enemy.wounds.raw} * tuning::kArmouredRounds / health.raw;
  };
  const std::int64_t lost_before = rounds_lost();
  enemy.wounds = std::min(enemy.wounds + damage * times, health);
  enemy.hurt_at = tick.now;
  note_device(tick, object);  // so that a restart finds it, even asleep
  if (enemy.wounds == health) {
    beat_enemy(tick, object, enemy);
  } else if (enemy.act == Act::Open && rounds_lost() > lost_before) {
    Actor{tick, object, enemy}.begin(Act::Recovering);
  }
}

}  // namespace

std::optional<EnemyHit> sweep_enemies(const World& world, const State& state, Place from, Vec2 move,
                                      Fixed radius, Role sender, EntityId except) {
  const Fixed range = length(move);
  if (range == Fixed{}) return std::nullopt;
  const Box region = grown(box_around(from.position, from.position + move), {radius, radius});
  std::optional<EnemyHit> first;
  const auto test = [&](const Object& object, const Enemy& enemy, Vec2 feet,
                        const Hitboxes& hitboxes) {
    if (object.id == except) return;
    for (const Hitbox& hitbox : hitboxes) {
      const auto touch =
          touch_of(hitbox, as_facing(enemy, from.position - feet), as_facing(enemy, move), radius);
      if (!touch) continue;
      const Fixed share = std::min(touch->contact.distance / range, 1_fx);
      if (first && first->share <= share) continue;
      first = {object.id,
               through_armour(touch->response, object, enemy, sender),
               share,
               {from.street, feet + as_facing(enemy, touch->contact.centre)},
               as_facing(enemy, touch->contact.normal)};
    }
  };
  for_each_target(world, state, from.street, region, test);
  return first;
}

void land_hit(const TickContext& tick, const EnemyHit& hit, Fixed damage) {
  Enemy* enemy = still_standing(tick.state, hit.enemy);
  if (enemy == nullptr) return;
  tick.emit(hit.enemy, enemy->events, cue_of(hit.response), hit.place);
  // The fire of a potion that broke here is part of this hit, and has no cue of its own.
  enemy->scorched_at = tick.now;
  respond(tick, hit.enemy, *enemy, hit.response, damage);
}

std::pmr::vector<Exposure> enemies_around(const World& world, const State& state, Place centre,
                                          Fixed radius, Role sender,
                                          std::pmr::memory_resource* memory) {
  std::pmr::vector<Exposure> exposures{memory};
  const auto test = [&](const Object& object, const Enemy& enemy, Vec2 feet,
                        const Hitboxes& hitboxes) {
    const Vec2 from = as_facing(enemy, centre.position - feet);
    std::optional<Exposure> nearest;
    for (const Hitbox& hitbox : hitboxes) {
      const Vec2 point = nearest_point(hitbox.outline(), from);
      const Fixed distance = length(point - from);
      const Response response = hitbox.response_at(point);
      if (response == Response::Ignore || distance > radius) continue;
      if (nearest && nearest->distance <= distance) continue;
      nearest = {object.id,
                 through_armour(response, object, enemy, sender),
                 distance,
                 {centre.street, feet + as_facing(enemy, point)}};
    }
    if (nearest) exposures.push_back(*nearest);
  };
  const Box region = grown({centre.position, centre.position}, {radius, radius});
  for_each_target(world, state, centre.street, region, test);
  return exposures;
}

void scorch(const TickContext& tick, const Exposure& exposure, Fixed damage) {
  Enemy* enemy = still_standing(tick.state, exposure.enemy);
  if (enemy == nullptr || damage <= Fixed{}) return;
  if (!within(tuning::kScorchCueGap, enemy->scorched_at, tick.now)) {
    tick.emit(exposure.enemy, enemy->events, cue_of(exposure.response), exposure.place);
  }
  enemy->scorched_at = tick.now;
  respond(tick, exposure.enemy, *enemy, exposure.response, damage);
}

}  // namespace handfast
