#include "common/sim/systems/gaits.hpp"

#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

void go_on(const Actor& actor) {
  actor.self.body.velocity.x = actor.breed.speed * actor.self.facing;
}

void patrol(const Actor& actor) {
  if (actor.has_way_ahead()) {
    go_on(actor);
  } else {
    actor.begin(Act::Turning);
  }
}

void hover(const Actor& actor) {
  patrol(actor);
  actor.self.body.velocity.y = limit(actor.way_home().y, actor.breed.speed * 2);
}

// Returns whether it has a runner before it.
bool guard(const Actor& actor) {
  const auto runner = actor.nearest_runner();
  if (!runner) return false;
  const Fixed ahead = as_facing(actor.self, runner->offset).x;
  if (ahead < -tuning::kEnemyTurnSlack) actor.begin(Act::Turning);
  return ahead > actor.breed.size.x;
}

void stalk(const Actor& actor) {
  if (guard(actor) && actor.has_way_ahead()) go_on(actor);
}

}  // namespace

void roam(const Actor& actor) {
  actor.self.body.velocity.x = {};
  if (!actor.flies() && !actor.self.body.on_ground()) return;
  switch (actor.breed.gait) {
    case Gait::Stands: break;
    case Gait::Patrols: patrol(actor); break;
    case Gait::Hovers: hover(actor); break;
    case Gait::Guards: guard(actor); break;
    case Gait::Stalks: stalk(actor); break;
  }
}

}  // namespace handfast
