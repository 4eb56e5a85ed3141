#include "common/sim/systems/jumping.hpp"

#include "common/sim/movement.hpp"

namespace handfast {
namespace {

void leave_ground(const TickContext& tick, Runner& runner) {
  Jump& jump = runner.jump;
  if (!within(tuning::kBoostTicks, jump.boost_at, tick.now)) jump.boost = {};
  runner.body.velocity.x += jump.boost.x;
  runner.body.ground = kNoEntity;
}

void land(const TickContext& tick, Runner& runner) {
  Jump& jump = runner.jump;
  Fixed& speed = runner.body.velocity.x;
  speed -= tick.solids.motion_of(runner.body.ground).x;
  // Feet would soon lose any speed above a run, so set it aside for the next jump. Ice keeps it.
  const bool slides = runner.body.floor == Material::Ice;
  const Fixed spare = slides ? Fixed{} : speed - limit(speed, tuning::kRunSpeed);
  speed -= spare;
  jump = {.pressed_at = jump.pressed_at, .boost = {spare * tuning::kBoostKept, {}}};
  if (spare != Fixed{}) jump.boost_at = tick.now;

  runner.hand.tried_catch = false;
  if (runner.motion == Motion::Flying) tick.set_motion(runner, Motion::Free);
  tick.emit(runner, EventKind::Landed);
}

}  // namespace

// A press that is slightly early or late feels on time, so we remember both the press and the
// ground for a moment.
bool wants_jump(const Runner& runner, Tick now) {
  return within(tuning::kBuffer + 1, runner.jump.pressed_at, now);
}

bool can_jump(const Runner& runner, Tick now) {
  return runner.body.on_ground() || within(tuning::kGrace + 1, runner.jump.left_ground_at, now);
}

bool is_dropping(const Runner& runner, Tick now) {
  return within(tuning::kDropTicks, runner.jump.dropped_at, now);
}

bool has_just_let_go(const Runner& runner, Tick now) {
  return within(tuning::kDropTicks, runner.jump.let_go_at, now);
}

bool stands_on_thin_floor(const Solids& solids, const Runner& runner) {
  return runner.body.on_ground() && probe(solids, runner.body, Axis::Y, 0.01_fx).edge.one_way;
}

void try_jump(const TickContext& tick, Runner& runner) {
  if (!wants_jump(runner, tick.now) || !can_jump(runner, tick.now)) return;
  if (is_down(tick.controls_of(runner).stick) && stands_on_thin_floor(tick.solids, runner)) {
    take_off(tick, runner, {});
    runner.body.velocity.y = {};
    runner.jump.dropped_at = tick.now;
    return;
  }
  take_off(tick, runner, tuning::kJumpSpeed);
  runner.jump.rising = true;
  tick.emit(runner, EventKind::Jumped);
}

void take_off(const TickContext& tick, Runner& runner, Fixed speed) {
  Jump& jump = runner.jump;
  // Ice is left at more than a run, and steering in the air must not brake that.
  if (runner.body.on_ground()) {
    const Fixed spare = runner.body.velocity.x - limit(runner.body.velocity.x, tuning::kRunSpeed);
    leave_ground(tick, runner);
    jump.boost.x += spare;
  }
  runner.body.velocity.y = std::min(jump.boost.y, Fixed{}) - speed;
  jump.boost.y = {};
  jump.pressed_at = jump.left_ground_at = kNever;
  runner.hand.kneel = Kneel::No;
  tick.set_motion(runner, Motion::Free);
}

Fixed gravity_for(const TickContext& tick, Runner& runner) {
  const Fixed speed = runner.body.velocity.y;
  if (speed >= tuning::kApexSpeed) runner.jump.rising = false;
  if (!runner.jump.rising) return tuning::kGravity;
  if (tick.controls_of(runner).holds(Button::Jump)) {
    return abs(speed) < tuning::kApexSpeed ? tuning::kGravity / 2 : tuning::kGravity;
  }
  return speed < Fixed{} ? tuning::kGravity * tuning::kJumpCutGravities : tuning::kGravity;
}

void track_ground(const TickContext& tick, Runner& runner, bool was_on_ground) {
  if (!runner.body.on_ground()) {
    if (!was_on_ground) return;
    leave_ground(tick, runner);
    runner.jump.left_ground_at = tick.now;
    return;
  }
  if (!was_on_ground) land(tick, runner);
  if (const Vec2 motion = tick.solids.motion_of(runner.body.ground); motion != Vec2{}) {
    runner.jump.boost = motion;
    runner.jump.boost_at = tick.now;
  }
}

}  // namespace handfast
