#include "common/sim/systems/respawning.hpp"

#include "common/sim/kept.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/placing.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/streets.hpp"

namespace handfast {
namespace {

// A checkpoint reaches up far enough that a jump does not miss it, but not through a ceiling.
bool passes(const Solids& solids, const Body& body, Vec2 checkpoint) {
  if (!overlaps(runner_box(body), box_on(checkpoint, tuning::kCheckpointSize))) return false;
  const Box post = box_on(checkpoint, {0.02_fx, 0.02_fx});
  const Hit ceiling =
      solids.sweep(body.street, post, Axis::Y, -tuning::kCheckpointSize.y, {.crates = true});
  return body.position.y > checkpoint.y + ceiling.distance;
}

}  // namespace

void touch_checkpoints(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    if (runner->motion == Motion::Fallen || runner->motion == Motion::Downed) continue;
    const Box box = runner_box(runner->body);
    const auto touch = [&](const Object& checkpoint, Vec2 shift) {
      if (!passes(tick.solids, runner->body, checkpoint.area.foot() + shift)) return;
      runner->wounds = 0;
      if (runner->checkpoint == checkpoint.id) return;
      runner->checkpoint = checkpoint.id;
      tick.emit(*runner, EventKind::ReachedCheckpoint);
    };
    for_each_near(tick.world, ObjectClass::Checkpoint, runner->body.street, box, touch);
  }
  const auto [alchemist, striker] = tick.runners();
  Progress& progress = tick.state.progress;
  if (alchemist->checkpoint == striker->checkpoint &&
      alchemist->checkpoint != progress.checkpoint) {
    if (!is_unlocked(tick.state, alchemist->checkpoint)) tick.state.story.advanced_at = tick.now;
    unlock(tick.state, progress.checkpoint);
    progress.checkpoint = alchemist->checkpoint;
  }
}

void unlock(State& state, EntityId checkpoint) {
  state.devices[checkpoint] = {.on = true, .run = ++state.progress.sections};
}

void interrupt(const TickContext& tick, Runner& runner, Motion motion) {
  break_link(tick);
  tick.set_motion(runner, motion);
  runner.motion_since = tick.now;
  runner.jump = {};
  runner.climb = {};
  runner.hand.kneel = Kneel::No;
}

void knock_out(const TickContext& tick, Runner& runner) {
  interrupt(tick, runner, Motion::Fallen);
  tick.emit(runner, EventKind::Fell);
  runner.wounds = 0;
  put_at_checkpoint(tick, runner);
}

void respawn_runners(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    const bool is_fallen = runner->motion == Motion::Fallen;
    const bool asks = tick.controls_of(*runner).command == Command::Respawn && !is_fallen;
    if (asks || has_fallen_out(tick.world, runner->body)) {
      knock_out(tick, *runner);
    } else if (is_fallen && !within(tuning::kRespawnTicks, runner->motion_since, tick.now)) {
      tick.set_motion(*runner, Motion::Free);
      tick.emit(*runner, EventKind::Respawned);
    }
  }
}

void put_at_checkpoint(const TickContext& tick, Runner& runner) {
  const Object& checkpoint = tick.world.object(runner.checkpoint);
  if (checkpoint.flag(Property::Lanterns)) runner.has_lantern = true;
  const Place place = checkpoint.place();
  wake_street(tick, place.street);
  Body& body = runner.body;
  body = {.street = place.street, .position = place.position};
  find_room(tick, body, kRunnerBuild);
  // Side by side, where there is floor for it.
  const Fixed aside = tuning::kLinkedSpacing / (runner.role == Role::Alchemist ? -2 : 2);
  if (has_floor_at(tick.solids, body, aside)) Mover{tick.solids, body}.walk(aside);
}

}  // namespace handfast
