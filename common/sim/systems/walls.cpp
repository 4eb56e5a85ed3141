#include "common/sim/systems/walls.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/jumping.hpp"

namespace handfast {
namespace {

bool has_rough_wall(const Solids& solids, const Body& body, Fixed towards) {
  const Hit wall = probe(solids, body, Axis::X, towards);
  return wall.is_blocked() && wall.edge.surface.rough && !wall.is_floor(tuning::kRunnerSteepest);
}

void try_wall_jump(const TickContext& tick, Runner& runner) {
  for (const int side : {+runner.facing, -runner.facing}) {
    if (!has_rough_wall(tick.solids, runner.body, tuning::kWallJumpReach * side)) continue;
    runner.jump = {.rising = true, .kicked_at = tick.now};
    runner.body.velocity = {tuning::kWallJump.x * -side, tuning::kWallJump.y};
    runner.facing = static_cast<std::int8_t>(-side);
    tick.set_motion(runner, Motion::Free);
    tick.emit(runner, EventKind::WallJumped);
    return;
  }
}

}  // namespace

void use_walls(const TickContext& tick, Runner& runner) {
  Body& body = runner.body;
  const int side = sign(tick.controls_of(runner).stick.x);
  if (!body.on_ground() && side != 0 && body.velocity.y > Fixed{} &&
      has_rough_wall(tick.solids, body, 0.01_fx * side)) {
    body.velocity.y = std::min(body.velocity.y, tuning::kWallSlideSpeed);
    tick.set_motion(runner, Motion::WallSliding);
  } else if (runner.motion == Motion::WallSliding) {
    tick.set_motion(runner, Motion::Free);
  }
  if (!body.on_ground() && wants_jump(runner, tick.now)) try_wall_jump(tick, runner);
}

bool is_kicking_off(const Runner& runner, Tick now) {
  return within(tuning::kWallJumpTicks, runner.jump.kicked_at, now);
}

}  // namespace handfast
