#include "common/sim/systems/enemies.hpp"

#include <algorithm>
#include <cstdint>

#include "common/sim/awake_devices.hpp"
#include "common/sim/crossing.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/allies.hpp"
#include "common/sim/systems/deeds.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/gaits.hpp"
#include "common/sim/systems/harm.hpp"
#include "common/sim/systems/placing.hpp"
#include "common/sim/systems/riding.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

bool is_on(const State& state, const Object& object) { return state.devices.get(object.id).on; }

void decide(const Actor& actor) {
  Enemy& self = actor.self;
  switch (self.act) {
    case Act::Roaming:
      if (is_dormant(actor.tick.state, actor.object)) {
        self.body.velocity = {{}, actor.flies() ? Fixed{} : self.body.velocity.y};
      } else if (!try_deed(actor)) {
        roam(actor);
      }
      break;
    case Act::Turning:
      if (!actor.has_finished_act()) break;
      actor.face(as_facing(self, {-1_fx, {}}).x);
      actor.begin(Act::Roaming);
      actor.emit(EventKind::EnemyTurned);
      break;
    case Act::Approaching: approach_bridge(actor); break;
    case Act::Working:
    case Act::Beaten: break;
    default: carry_on_deed(actor); break;
  }
}

void put_home(const Actor& actor) {
  Body& body = actor.self.body;
  body = {.street = actor.object.street, .position = actor.object.place().position};
  find_room(actor.tick, body, actor.build());
  if (actor.flies()) body.ground = kNoEntity;
}

void move(const Actor& actor) {
  const TickContext& tick = actor.tick;
  Body& body = actor.self.body;
  // One that cannot be squeezed out is moved clear at the end of the tick.
  if (!ride_out(tick.solids, body, actor.build(), body.ground)) return;
  Mover mover{tick.solids, body, actor.build()};
  if (actor.flies() && actor.self.act != Act::Beaten) {
    mover.shift(body.velocity);
    body.ground = kNoEntity;
    cross_seam(tick.world, body);
  } else {
    apply_gravity(body);
    mover.move();
    cross_ways(tick.world, body);
  }

  if (!has_fallen_out(tick.world, body) || actor.self.act == Act::Beaten) return;
  // A fall must not rid one runner of what takes two, nor rob both of their ally.
  if (actor.object.kind == ObjectClass::Ally || actor.breed.work.opening > 0) {
    put_home(actor);
  } else {
    beat_enemy(tick, actor.object, actor.self);
  }
}

void harm(const Actor& actor, Runner& runner) {
  Enemy& self = actor.self;
  const auto seen = actor.sight_of(runner);
  if (!seen) return;
  const auto blow = self.act == Act::Striking ? danger_box(actor.object, self) : std::nullopt;
  const bool is_struck = blow && overlaps(*blow, seen->box) && actor.can_get_at(*seen);
  const Box skin =
      grown(enemy_box(actor.object, self), {-tuning::kStingInset, -tuning::kStingInset});
  const bool is_stung = actor.breed.sting > 0 && self.act != Act::Open && overlaps(skin, seen->box);
  if (is_struck) self.landed = true;
  // Nobody is there to dodge for a runner whose player is away.
  if ((!is_struck && !is_stung) || runner.presence != Presence::Here) return;
  const int away = seen->offset.x != Fixed{} ? sign(seen->offset.x) : self.facing;
  strike_runner(actor.tick, runner, is_struck ? actor.breed.work.damage : actor.breed.sting, away);
}

// A global one goes on from where it was, and any other begins where it was placed.
void muster(const TickContext& tick, const Object& object) {
  State& state = tick.state;
  if (state.enemies.find(object.id) != nullptr ||
      (object.kind == ObjectClass::Enemy && awake_device(state, object).on) ||
      state.sleeping_enemies.find(object.id) != nullptr) {
    return;
  }
  const Actor actor{tick, object, state.enemies[object.id]};
  actor.self.facing = static_cast<std::int8_t>(side_of(object));
  put_home(actor);
}

// Its Device has the last word: a flag or a restart may have changed that.
void follow_device(const Actor& actor) {
  const State& state = actor.tick.state;
  const bool on = state.is_awake(actor.object.street) ? awake_device(state, actor.object).on
                                                      : is_on(state, actor.object);
  const Act done = actor.object.kind == ObjectClass::Ally ? Act::Working : Act::Beaten;
  if (on && actor.self.act != done) actor.begin(done);
  if (!on && actor.self.act == Act::Working) actor.begin(Act::Roaming);
}

void rouse_sleepers(const TickContext& tick) {
  State& state = tick.state;
  // They must cost nothing on an ordinary tick.
  const auto has_just_woken = [&](const auto& row) { return row.value.woke_at == tick.now; };
  if (std::ranges::none_of(state.awake, has_just_woken)) return;
  for (const auto& row : state.sleeping_enemies) {
    if (state.is_awake(row.value.body.street)) state.enemies[row.id] = row.value;
  }
  for (const auto& row : state.enemies) state.sleeping_enemies.erase(row.id);
}

void dismiss(const TickContext& tick) {
  State& state = tick.state;
  const auto sleeps = [&](const auto& row) { return !state.is_awake(row.value.body.street); };
  for (const auto& row : state.enemies) {
    const bool is_kept = tick.world.object(row.id).flag(Property::Global);
    if (is_kept && sleeps(row) && row.value.act != Act::Beaten) {
      state.sleeping_enemies[row.id] = row.value;
    }
  }
  state.enemies.erase_if([&](const auto& row) {
    return sleeps(row) || (row.value.act == Act::Beaten &&
                           !within(tuning::kBeatenTicks, row.value.act_since, tick.now));
  });
}

}  // namespace

void move_enemies(const TickContext& tick) {
  for (auto& [id, enemy] : tick.state.enemies) {
    const Actor actor{tick, tick.world.object(id), enemy};
    decide(actor);
    move(actor);
  }
}

void harm_runners(const TickContext& tick) {
  for (auto& [id, enemy] : tick.state.enemies) {
    const Actor actor{tick, tick.world.object(id), enemy};
    if (enemy.act == Act::Beaten) continue;
    for (Runner* runner : tick.runners()) harm(actor, *runner);
  }
}

void muster_enemies(const TickContext& tick) {
  dismiss(tick);
  rouse_sleepers(tick);
  update_each(tick, ObjectClass::Enemy, muster);
  update_each(tick, ObjectClass::Ally, muster);
  for (auto& [id, enemy] : tick.state.enemies) {
    const Actor actor{tick, tick.world.object(id), enemy};
    follow_device(actor);
    if (tick.solids.is_inside(enemy.body.street, enemy_box(actor.object, enemy))) {
      find_room(tick, enemy.body, actor.build());
    }
  }
}

void reset_enemies(const TickContext& tick) {
  tick.state.enemies.erase_if(
      [&](const auto& row) { return !is_on(tick.state, tick.world.object(row.id)); });
}

void reset_local_enemies(const TickContext& tick) {
  tick.state.enemies.erase_if([&](const auto& row) {
    const Object& object = tick.world.object(row.id);
    return !object.flag(Property::Global) && !is_on(tick.state, object);
  });
}

Enemy resumed_enemy(const Object& object, Enemy enemy, Place place) {
  enemy.body = {place.street, place.position};
  if (enemy.act != Act::Beaten) {
    enemy.wounds = std::min(enemy.wounds, health_of(object) - Fixed::from_raw(1));
  }
  return enemy;
}

void beat_enemy(const TickContext& tick, const Object& object, Enemy& enemy) {
  const Actor actor{tick, object, enemy};
  actor.begin(Act::Beaten);
  actor.emit(EventKind::EnemyBeaten);
  // Its Device is cleared when its own street next sleeps, which that must be awake for.
  wake_street(tick, object.street);
  switch_to(tick, object, true);
}

}  // namespace handfast
