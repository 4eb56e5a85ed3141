#include "common/sim/systems/tools.hpp"

#include <cstddef>
#include <cstdint>

#include "common/level/damage_effect.hpp"
#include "common/sim/aiming.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {
namespace {

// The cooldown is what bounds the tables.
static_assert((tuning::kPotionFlight.life + tuning::kShotFlight.life) / tuning::kToolCooldown + 2 <=
              Spawned::kMostRows);
static_assert((tuning::kPotionFlight.life + kLongestEffect) / tuning::kToolCooldown + 2 <=
              Spawned::kMostRows);

bool can_aim(const State& state, const Runner& runner) {
  const Link& link = state.link;
  const bool has_a_hand =
      link.grip != Grip::Hanging && link.grip != Grip::Hauling && link.wind_up == WindUp::None;
  const Motion motion = runner.motion;
  return has_a_hand && runner.presence != Presence::Empty &&
         (motion == Motion::Free || motion == Motion::Flying || motion == Motion::Pushing ||
          motion == Motion::WallSliding || motion == Motion::OnLadder);
}

void cycle_potion(const TickContext& tick, Runner& runner) {
  Potion& potion = runner.tool.potion;
  potion = potion == kLastPotion ? Potion{} : static_cast<Potion>(static_cast<int>(potion) + 1);
  tick.emit(runner, EventKind::CycledPotion);
}

bool stands_to_aim(const TickContext& tick, const Runner& runner) {
  if (runner.input.aim != Aim{} || tick.state.link.grip != Grip::None) return false;
  const bool has_stopped = abs(runner.body.velocity.x) < tuning::kPlantSpeed ||
                           !within(tuning::kPlantTicks, runner.tool.aiming_since, tick.now);
  return runner.motion == Motion::OnLadder || (runner.body.on_ground() && has_stopped);
}

}  // namespace

void take_aim(TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    Controls& controls = tick.controls[static_cast<std::size_t>(runner->role)];
    Tool& tool = runner->tool;
    if (controls.command == Command::CyclePotion && runner->role == Role::Alchemist) {
      cycle_potion(tick, *runner);
    }
    if (!can_aim(tick.state, *runner)) {
      tool.aiming_since = kNever;
    } else if (!tool.is_aiming() &&
               (controls.holds(Button::Tool) || controls.presses(Button::Tool))) {
      tool.aiming_since = tick.now;
      if (controls.holds(Button::Tool)) tick.emit(*runner, EventKind::TookAim);
    }
    if (!tool.is_aiming()) continue;

    const int side = sign(aim_of(*runner).x);
    if (side != 0 && runner->motion == Motion::Free) {
      runner->facing = static_cast<std::int8_t>(side);
    }
    if (stands_to_aim(tick, *runner)) controls.stick = {};
  }
}

void send_projectiles(const TickContext& tick) {
  Spawned& spawned = tick.state.spawned;
  for (Runner* runner : tick.runners()) {
    Tool& tool = runner->tool;
    // A release that comes too soon after the last one is kept until it is time.
    if (!tool.is_aiming() || tick.controls_of(*runner).holds(Button::Tool) ||
        within(tuning::kToolCooldown, tool.sent_at, tick.now)) {
      continue;
    }
    tool.aiming_since = kNever;
    tool.sent_at = tick.now;
    std::uint32_t& sent = spawned.counts.sent[static_cast<std::size_t>(runner->role)];
    spawned.projectiles[spawned_entity(runner->role, sent)] = projectile_from(*runner, tick.now);
    sent = (sent + 1) % kSpawnPeriod;
    tick.emit(*runner, runner->role == Role::Striker ? EventKind::Kicked : EventKind::ThrewPotion);
  }
}

}  // namespace handfast
