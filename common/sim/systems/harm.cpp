#include "common/sim/systems/harm.hpp"

#include <algorithm>
#include <cstdint>

#include "common/sim/movement.hpp"
#include "common/sim/systems/respawning.hpp"

namespace handfast {
namespace {

bool can_be_hurt(const Runner& runner, Tick now) {
  return runner.motion != Motion::Fallen && runner.motion != Motion::Downed &&
         !within(tuning::kSafeTicks, runner.hurt_at, now);
}

// Returns whether they have any health left.
bool wound(const TickContext& tick, Runner& runner, int damage) {
  if (!runner.input.assists.no_damage) {
    runner.wounds = static_cast<std::uint8_t>(std::min(runner.wounds + damage, tuning::kHealth));
  }
  runner.hurt_at = tick.now;
  tick.emit(runner, EventKind::Hurt);
  return runner.wounds < tuning::kHealth;
}

void knock_back(const TickContext& tick, Runner& runner, Motion motion, int side) {
  interrupt(tick, runner, motion);
  runner.body.velocity = {tuning::kKnockBack.x * side, tuning::kKnockBack.y};
  runner.body.ground = kNoEntity;
}

}  // namespace

void touch_hazards(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    if (runner->motion == Motion::Reeling &&
        !within(tuning::kReelTicks, runner->motion_since, tick.now)) {
      tick.set_motion(*runner, Motion::Free);
    }
    if (!can_be_hurt(*runner, tick.now)) continue;
    const Body& body = runner->body;
    // A little larger than the body, so that a hazard which is also solid can be touched.
    const Box skin = grown(runner_box(body), {0.01_fx, 0.01_fx});
    const int damage = tick.solids.damage_at(body.street, skin);
    if (damage == 0) continue;
    if (wound(tick, *runner, damage)) {
      const int came_from = body.velocity.x != Fixed{} ? -sign(body.velocity.x) : -runner->facing;
      knock_back(tick, *runner, Motion::Reeling, came_from);
    } else {
      knock_out(tick, *runner);
    }
  }
}

void strike_runner(const TickContext& tick, Runner& runner, int damage, int side) {
  if (!can_be_hurt(runner, tick.now)) return;
  const bool has_health = wound(tick, runner, damage);
  knock_back(tick, runner, has_health ? Motion::Reeling : Motion::Downed, side);
  if (!has_health) tick.emit(runner, EventKind::Downed);
}

}  // namespace handfast
