#include "common/sim/systems/deeds.hpp"

#include <algorithm>

#include "common/sim/nearby.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/tuning/enemies.hpp"

namespace handfast {
namespace {

std::optional<Sighting> runner_in_reach(const Actor& actor) {
  const auto runner = actor.nearest_runner();
  if (!runner || !overlaps(runner->box, reach_box(actor.object, actor.self))) return std::nullopt;
  return actor.can_get_at(*runner) ? runner : std::nullopt;
}

// Jumping on the spot is no way to keep a bridge whole.
bool is_over(const World& world, const Runner& runner, const Object& bridge) {
  const auto feet = world.seen_from(bridge.street, runner.body.place());
  const Box above = grown(bridge.area, {{}, tuning::kEnemySight.y});
  return runner.body.ground == bridge.id ||
         (feet && !runner.body.on_ground() && touches(above, {*feet, *feet}));
}

const Object* bridge_of(const Actor& actor) {
  return bridge_to_cut(actor.tick.world, actor.tick.state, actor.object, actor.self);
}

std::optional<Sighting> runner_on_bridge(const Actor& actor) {
  const Object* bridge = bridge_of(actor);
  if (bridge == nullptr) return std::nullopt;
  for (const Runner* runner : actor.tick.runners()) {
    const auto seen = actor.sight_of(*runner);
    if (seen && runner->body.ground == bridge->id) return seen;
  }
  return std::nullopt;
}

std::optional<Sighting> mark_of(const Actor& actor) {
  switch (actor.breed.work.deed) {
    case Deed::Strike:
    case Deed::Dive:
    case Deed::Mend: return runner_in_reach(actor);
    case Deed::Cut: return runner_on_bridge(actor);
    case Deed::None: break;
  }
  return std::nullopt;
}

// An empty bridge is left whole, so that stepping back never strands anyone.
void cut(const Actor& actor) {
  const Object* bridge = bridge_of(actor);
  const auto is_caught = [&](const Runner* runner) {
    return is_over(actor.tick.world, *runner, *bridge);
  };
  if (bridge != nullptr && std::ranges::any_of(actor.tick.runners(), is_caught)) {
    snap(actor.tick, *bridge);
  }
}

void strike(const Actor& actor) {
  const DeedSpec& work = actor.breed.work;
  if (work.deed == Deed::Mend) {
    actor.begin(Act::Approaching);
    return;
  }
  actor.begin(Act::Striking);
  actor.emit(EventKind::EnemyStruck);
  if (work.deed == Deed::Cut) cut(actor);
  if (work.deed == Deed::Dive) {
    actor.self.body.velocity = limit(actor.self.aim / std::max<Ticks>(work.lasts, 1), 1_fx);
  }
}

// Only a runner who is being played can draw a blow and make it miss.
void watch_quarry(const Actor& actor) {
  const Controls& controls = actor.tick.controls_of(actor.tick.state.runner(actor.self.quarry));
  if (controls.stick.x != 0 || controls.presses(Button::Jump)) actor.self.dodged = true;
}

void follow_through(const Actor& actor) {
  const bool opens = actor.breed.work.opening > 0 && actor.self.dodged && !actor.self.landed;
  actor.begin(opens ? Act::Open : Act::Recovering);
  if (opens) actor.emit(EventKind::EnemyOpened);
}

}  // namespace

bool try_deed(const Actor& actor) {
  const auto mark = mark_of(actor);
  if (!mark) return false;
  Enemy& self = actor.self;
  const Deed deed = actor.breed.work.deed;
  actor.begin(Act::WindingUp);
  if (deed != Deed::Strike) actor.face(mark->offset.x);
  self.quarry = mark->role;
  self.aim = deed == Deed::Dive ? mark->offset - Vec2{{}, tuning::kRunnerStep} : Vec2{};
  self.dodged = self.landed = false;
  actor.emit(deed == Deed::Mend ? EventKind::AllyGreeted : EventKind::EnemyWoundUp);
  return true;
}

void carry_on_deed(const Actor& actor) {
  Enemy& self = actor.self;
  if (actor.breed.work.opening > 0 && self.act == Act::WindingUp) watch_quarry(actor);
  if (self.act == Act::Recovering && actor.flies()) {
    self.body.velocity = limit(actor.way_home(), actor.breed.speed * 2);
  }
  if (!actor.has_finished_act()) return;
  switch (self.act) {
    case Act::WindingUp: strike(actor); break;
    case Act::Striking: follow_through(actor); break;
    default: actor.begin(Act::Roaming); break;
  }
}

const Object* bridge_to_cut(const World& world, const State& state, const Object& object,
                            const Enemy& enemy) {
  const Box reach = reach_box(object, enemy);
  const Object* found = nullptr;
  for_each_near(world, ObjectClass::Bridge, enemy.body.street, reach,
                [&](const Object& bridge, Vec2 shift) {
                  const auto is_in_reach = [&](Vec2 anchor) {
                    return touches(reach - shift, {anchor, anchor});
                  };
                  if (found != nullptr || std::ranges::none_of(bridge.points, is_in_reach)) return;
                  const Device device = state.devices.get(bridge.id);
                  if (device.broke_at == kNever && travelled(bridge, device, state.tick) > 0) {
                    found = &bridge;
                  }
                });
  return found;
}

}  // namespace handfast
