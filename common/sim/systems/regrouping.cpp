#include "common/sim/systems/regrouping.hpp"

#include <algorithm>

#include "common/sim/movement.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/signals.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/systems/weights.hpp"
#include "common/sim/tuning/keeping.hpp"

namespace handfast {
namespace {

bool stands(const Runner& runner) {
  return runner.body.on_ground() && runner.motion != Motion::Fallen;
}

bool are_side_by_side(const TickContext& tick) {
  const auto [alchemist, striker] = tick.runners();
  // With different checkpoints, a fall would part them by more than they could walk.
  if (!stands(*alchemist) || !stands(*striker) || alchemist->checkpoint != striker->checkpoint) {
    return false;
  }
  const auto offset = offset_between(tick.world, alchemist->body, striker->body);
  if (!offset || abs(offset->x) > tuning::kSideBySide.x || abs(offset->y) > tuning::kSideBySide.y) {
    return false;
  }
  // Each way, since a barricade stops only one of them.
  const auto can_walk = [&](Body body, Fixed distance) {
    const Fixed goal = body.position.x + distance;
    Mover{tick.solids, body}.walk(distance);
    return body.position.x == goal;
  };
  return can_walk(alchemist->body, offset->x) && can_walk(striker->body, -offset->x);
}

bool stands_in_a_plate(const TickContext& tick, const Runner& runner) {
  const Load load = load_of(tick, runner.body, tuning::kRunnerSize, 1);
  bool found = false;
  for_each_near(
      tick.world, ObjectClass::Plate, runner.body.street, runner_box(runner.body),
      [&](const Object& plate, Vec2) { found = found || weight_on(tick.world, plate, load) > 0; });
  return found;
}

bool stands_on_light(const World& world, const Runner& runner) {
  const Object* ground = world.find_object(runner.body.ground);
  return ground != nullptr && ground->kind == ObjectClass::LightLedge;
}

bool only_tells(const Object& object) {
  return object.kind == ObjectClass::Line || object.kind == ObjectClass::Hint ||
         object.kind == ObjectClass::Figure || object.kind == ObjectClass::Keepsake;
}

// A switch of the story opens no way, unless it is wired to something that does.
bool may_open_a_way(const World& world, const Object& object) {
  if (!only_tells(object) && object.kind != ObjectClass::Trigger)
    return spec_of(object.kind).is_switch;
  return std::ranges::any_of(object.listeners,
                             [&](EntityId id) { return !only_tells(world.object(id)); });
}

// Whatever may take one runner where the other could not follow on foot.
bool is_help_at_work(const TickContext& tick) {
  const State& state = tick.state;
  const auto helps = [&](const Runner* runner) {
    const bool moves_partner = runner->holding != kTerrainEntity && runner->holding != kNoEntity &&
                               runner->holding == partner_of(state, *runner).body.ground;
    return runner->motion == Motion::Flying || runner->motion == Motion::Winding || moves_partner ||
           is_spawned(runner->body.ground) || is_spawned(runner->holding) ||
           stands_on_light(tick.world, *runner) || stands_in_a_plate(tick, *runner);
  };
  const auto has_just_switched = [&](const auto& row) {
    return row.value.since == tick.now && may_open_a_way(tick.world, tick.world.object(row.id));
  };
  return state.link.grip != Grip::None || std::ranges::any_of(tick.runners(), helps) ||
         std::ranges::any_of(state.devices, has_just_switched);
}

void watch_for_help(const TickContext& tick) {
  bool& helped = tick.state.progress.helped;
  helped = (helped && !are_side_by_side(tick)) || is_help_at_work(tick);
}

void restart_section(const TickContext& tick) {
  Progress& progress = tick.state.progress;
  for (Runner* runner : tick.runners()) {
    interrupt(tick, *runner, Motion::Fallen);
    runner->checkpoint = progress.checkpoint;
    runner->wounds = 0;
    runner->calls = {};
  }
  undo_section(tick);
  for (const StreetId street : put_all_to_sleep(tick)) wake_street(tick, street);
  for (Runner* runner : tick.runners()) put_at_checkpoint(tick, *runner);
  progress.restarted_at = tick.now;
  progress.helped = false;
}

void restart_when_agreed(const TickContext& tick) {
  Runner* asker = nullptr;
  for (Runner* runner : tick.runners()) {
    if (tick.controls_of(*runner).command == Command::RestartSection) {
      runner->calls.restart_at = tick.now;
      tick.emit(*runner, EventKind::AskedToRestart);
    }
    const bool is_latest = asker == nullptr || runner->calls.restart_at >= asker->calls.restart_at;
    if (is_latest && asks_to_restart(tick.state, *runner)) asker = runner;
  }
  if (asker == nullptr) return;
  // Asked again on every tick, since the partner may leave instead of answering.
  const Runner& partner = partner_of(tick.state, *asker);
  if (partner.presence == Presence::Here && !asks_to_restart(tick.state, partner)) return;
  restart_section(tick);
  tick.emit(*asker, EventKind::Restarted);
}

bool offers_safe_footing(const TickContext& tick, const Runner& runner) {
  const Body& body = runner.body;
  return stands(runner) && tick.solids.damage_at(body.street, runner_box(body)) == 0;
}

void return_when_able(const TickContext& tick, Runner& runner) {
  if (tick.controls_of(runner).command == Command::ReturnToPartner) {
    runner.calls.return_at = tick.now;
  }
  if (!within(tuning::kReturnWaits, runner.calls.return_at, tick.now)) return;
  Runner& partner = tick.state.runner(other(runner.role));
  const WayBack way = way_back(tick.state, runner);
  if (way == WayBack::ToPartner && !offers_safe_footing(tick, partner)) return;
  runner.calls.return_at = kNever;
  if (way == WayBack::None) return;

  partner.calls.return_at = kNever;
  interrupt(tick, runner, Motion::Fallen);
  runner.checkpoint = partner.checkpoint;
  if (way == WayBack::ToPartner) {
    runner.has_lantern = runner.has_lantern || partner.has_lantern;
    runner.body = partner.body;
    runner.body.velocity = {};
  } else {
    put_at_checkpoint(tick, runner);
  }
  tick.emit(runner, EventKind::Returned);
}

}  // namespace

void regroup(const TickContext& tick) {
  watch_for_help(tick);
  restart_when_agreed(tick);
  for (Runner* runner : tick.runners()) return_when_able(tick, *runner);
}

}  // namespace handfast
