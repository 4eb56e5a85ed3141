#include "common/sim/systems/projectiles.hpp"

#include "common/sim/flight.hpp"
#include "common/sim/kept.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/fire.hpp"
#include "common/sim/systems/stone.hpp"

namespace handfast {
namespace {

// Rows are marked and then erased together, since erasing one moves the others.
void end(Projectile& projectile) { projectile.sent_at = kNever; }
bool has_ended(const Projectile& projectile) { return projectile.sent_at == kNever; }

void splash(const TickContext& tick, EntityId id, Projectile& potion, const Leg& leg) {
  end(potion);
  if (potion.kind == ProjectileKind::FirePotion) {
    tick.events.push_back({id, EventKind::FireSplashed, 1, tick.now, leg.place});
    start_fire(tick, id, leg.place);
  } else {
    tick.events.push_back({id, EventKind::StoneSplashed, 1, tick.now, leg.place});
    if (leg.solid) plant_stone(tick, id, leg.place.street, *leg.solid);
  }
}

void trip(const TickContext& tick, const Object& object) {
  if (object.kind == ObjectClass::Bridge) {
    snap(tick, object);
  } else {
    switch_to(tick, object, !tick.state.devices.get(object.id).on);
  }
}

void strike(const TickContext& tick, EntityId id, Projectile& shot, const Leg& leg) {
  if (leg.fate == Fate::Ends) end(shot);
  if (leg.trigger != nullptr) trip(tick, *leg.trigger);
  if (leg.solid) break_stone(tick, leg.solid->owner);
  if (leg.enemy) {
    // The enemy gives the hit its one cue.
    land_hit(tick, *leg.enemy, tuning::kShotDamage);
  } else if (leg.fate == Fate::Ends) {
    tick.events.push_back({id, EventKind::ShotSpent, 1, tick.now, leg.place});
  } else {
    tick.events.push_back({id, EventKind::Ricocheted, shot.bounces, tick.now, leg.place});
  }
}

bool have_met(const TickContext& tick, const Projectile& shot, const Projectile& potion) {
  const auto potion_at = [&](Tick when) {
    return tick.world.seen_from(shot.street, place_at(potion, when));
  };
  const auto before = potion_at(tick.now - 1);
  const auto after = potion_at(tick.now);
  if (!before || !after) return false;
  const Place here = place_at(shot, tick.now);
  const Vec2 gap = *before - place_at(shot, tick.now - 1).position;
  return passes_within(gap, *after - here.position - gap, tuning::kBurstRadius) &&
         is_in_sight(tick.solids, here, *after);
}

void burst_potions(const TickContext& tick, EntityId shot_id, Projectile& shot) {
  // Partners stand close, and one who kicks as the other throws does not mean to burst it.
  constexpr Ticks kInHand = 8;
  for (auto& [id, potion] : tick.state.spawned.projectiles) {
    if (potion.kind == ProjectileKind::Shot || has_ended(potion) ||
        within(kInHand, potion.sent_at, tick.now) || !have_met(tick, shot, potion)) {
      continue;
    }
    const Place place = place_at(potion, tick.now);
    tick.events.push_back({shot_id, EventKind::BurstPotion, 1, tick.now, place});
    splash(tick, id, potion, {.place = place});
    end(shot);
    return;
  }
}

}  // namespace

void move_projectiles(const TickContext& tick) {
  Table<Projectile>& projectiles = tick.state.spawned.projectiles;
  for (auto& [id, projectile] : projectiles) {
    const Leg leg = fly(tick.solids, tick.state, projectile, tick.now);
    if (leg.fate == Fate::Flies) continue;
    if (leg.fate == Fate::IsLost) {
      end(projectile);
    } else if (projectile.kind == ProjectileKind::Shot) {
      strike(tick, id, projectile, leg);
    } else {
      if (leg.enemy) land_hit(tick, *leg.enemy, {});
      splash(tick, id, projectile, leg);
    }
  }
  for (auto& [id, shot] : projectiles) {
    if (shot.kind == ProjectileKind::Shot && !has_ended(shot)) burst_potions(tick, id, shot);
  }
  projectiles.erase_if([](const auto& row) { return has_ended(row.value); });
}

void update_targets(const TickContext& tick) {
  for_each_awake(tick.world, tick.state, ObjectClass::Target, [&](const Object& target) {
    if (!is_timed_target(target)) return;
    if (!within(target.ticks(Property::Seconds), tick.state.devices.get(target.id).since,
                tick.now)) {
      switch_to(tick, target, false);
    }
  });
}

}  // namespace handfast
