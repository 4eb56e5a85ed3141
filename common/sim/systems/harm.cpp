#include "common/sim/systems/harm.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/respawning.hpp"

namespace handfast {
namespace {

void hurt(const TickContext& tick, Runner& runner, int damage) {
  runner.wounds = static_cast<std::uint8_t>(std::min(runner.wounds + damage, tuning::kHealth));
  runner.hurt_at = tick.now;
  tick.emit(runner, EventKind::Hurt);
  if (runner.wounds >= tuning::kHealth) {
    knock_out(tick, runner);
    return;
  }
  interrupt(tick, runner, Motion::Reeling);
  Body& body = runner.body;
  const int came_from = body.velocity.x != Fixed{} ? -sign(body.velocity.x) : -runner.facing;
  body.velocity = {tuning::kKnockBack.x * came_from, tuning::kKnockBack.y};
  body.ground = kNoEntity;
}

}  // namespace

void touch_hazards(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    if (runner->motion == Motion::Reeling &&
        !within(tuning::kReelTicks, runner->motion_since, tick.now)) {
      tick.set_motion(*runner, Motion::Free);
    }
    if (runner->motion == Motion::Fallen || within(tuning::kSafeTicks, runner->hurt_at, tick.now)) {
      continue;
    }
    // A little larger than the body, so that a hazard which is also solid can be touched.
    const Box skin = grown(runner_box(runner->body), {0.01_fx, 0.01_fx});
    if (const int damage = tick.solids.damage_at(runner->body.street, skin); damage > 0) {
      hurt(tick, *runner, damage);
    }
  }
}

}  // namespace handfast
