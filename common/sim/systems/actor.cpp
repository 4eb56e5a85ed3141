#include "common/sim/systems/actor.hpp"

#include <cstdint>
#include <utility>

#include "common/sim/systems/reaching.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

// Whether it could walk on until its heels are where its toes are now, so that it turns at the very
// edge, and yet follows any slope that it can stand on.
bool has_footing_ahead(const Actor& actor) {
  constexpr Fixed kStride = 0.25_fx;
  const Solids& solids = actor.tick.solids;
  const Fixed width = actor.breed.size.x;
  const int side = actor.self.facing < 0 ? -1 : 1;
  Body trial = actor.self.body;

  const Box toe = box_on(trial.position + Vec2{width / 2 * side, {}}, {0.02_fx, 0.02_fx});
  if (solids.sweep(trial.street, toe, Axis::Y, tuning::kRunnerStep).is_blocked()) return true;
  Mover mover{solids, trial, actor.build()};
  for (Fixed gone; gone <= width && trial.on_ground(); gone += kStride) mover.walk(kStride * side);
  return trial.on_ground();
}

}  // namespace

Build Actor::build() const {
  return {breed.size, tuning::kRunnerStep, tuning::kRunnerSteepest, {}, {.thin_floors = flies()}};
}

Vec2 Actor::way_home() const {
  const auto home = tick.world.seen_from(self.body.street, object.place());
  return home.value_or(self.body.position) - self.body.position;
}

void Actor::begin(Act act) const {
  self.act = act;
  self.act_since = tick.now;
  self.body.velocity.x = {};
  if (flies()) self.body.velocity.y = {};
}

bool Actor::has_finished_act() const {
  return !within(act_length(breed, self.act), self.act_since, tick.now);
}

void Actor::face(Fixed towards) const {
  if (towards != Fixed{}) self.facing = static_cast<std::int8_t>(sign(towards));
}

std::optional<Sighting> Actor::sight_of(const Runner& runner) const {
  const auto feet = tick.world.seen_from(self.body.street, runner.body.place());
  if (!feet || runner.presence == Presence::Empty || runner.motion == Motion::Fallen ||
      runner.motion == Motion::Downed) {
    return std::nullopt;
  }
  return Sighting{runner.role, *feet - self.body.position, box_on(*feet, tuning::kRunnerSize)};
}

std::optional<Sighting> Actor::nearest_runner() const {
  const auto rank = [&](Vec2 offset) {
    return std::pair{dot(offset, offset), -as_facing(self, offset).x};
  };
  std::optional<Sighting> nearest;
  for (const Runner* runner : tick.runners()) {
    const auto seen = sight_of(*runner);
    if (!seen || !touches(grown({}, tuning::kEnemySight), {seen->offset, seen->offset})) continue;
    if (!nearest || rank(seen->offset) < rank(nearest->offset)) nearest = seen;
  }
  return nearest;
}

bool Actor::can_get_at(const Sighting& runner) const {
  const Vec2 chest = enemy_box(object, self).centre();
  return is_way_clear(tick.solids, {self.body.street, chest}, runner.box.centre() - chest);
}

bool Actor::has_way_ahead() const {
  const Vec2 stride = as_facing(self, {breed.speed, {}});
  if (-as_facing(self, way_home()).x >= object.number(Property::Beat)) return false;
  if (tick.solids.damage_at(self.body.street, enemy_box(object, self) + stride) > 0) return false;

  Body trial = self.body;
  Mover{tick.solids, trial, build()}.walk(stride.x);
  if (trial.position.x == self.body.position.x) return false;
  return flies() || has_footing_ahead(*this);
}

}  // namespace handfast
