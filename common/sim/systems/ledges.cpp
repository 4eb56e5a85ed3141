#include "common/sim/systems/ledges.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/runners.hpp"

namespace handfast {
namespace {

constexpr Fixed kSlice = 0.125_fx;
constexpr Fixed kArmsLength = 0.3_fx;

struct Ledge {
  Vec2 climb;  // from the runner's feet to where they would stand
  EntityId owner = kNoEntity;
};

// The height above the feet at which the first solid within `depth` ends, searching upwards for
// where it begins and then for where it stops. That works on any outline, round or jagged.
std::optional<Fixed> top_of_solid(const Solids& solids, const Body& body, Fixed depth,
                                  Fixed reach) {
  const auto is_solid_at = [&](Fixed height) {
    const Box slice = box_on(body.position - Vec2{{}, height}, {tuning::kRunnerSize.x, kSlice});
    return solids.sweep(body.street, slice, Axis::X, depth).distance != depth;
  };
  Fixed height;
  while (height <= reach && !is_solid_at(height)) height += kSlice;
  while (height <= reach && is_solid_at(height)) height += kSlice;
  return height <= reach ? std::optional{height} : std::nullopt;
}

std::optional<Ledge> find_ledge(const Solids& solids, const Runner& runner, Fixed reach) {
  const Body& body = runner.body;
  const Box arms = box_on(body.position, {tuning::kRunnerSize.x, reach});
  const Hit wall = solids.sweep(body.street, arms, Axis::X, kArmsLength * runner.facing);
  if (!wall.is_blocked() || wall.is_floor(tuning::kRunnerSteepest)) return std::nullopt;

  // A rounded top is too steep to stand on at its rim, so look further in as well.
  for (const Fixed inwards : {0.45_fx, 0.8_fx, 1.2_fx}) {
    const Fixed depth = wall.distance + inwards * runner.facing;
    const auto height = top_of_solid(solids, body, depth, reach);
    if (!height || *height <= tuning::kRunnerStep) continue;

    Body climber = body;
    Mover mover{solids, climber};
    if (!mover.shift({depth, -*height})) continue;
    mover.find_ground(kSlice * 2);
    if (climber.on_ground()) return Ledge{{depth, -*height}, climber.ground};
  }
  return std::nullopt;
}

// The one test behind both the action and its prompt.
std::optional<Ledge> ledge_to_climb(const Solids& solids, const State& state,
                                    const Runner& runner) {
  if (runner.motion == Motion::OnLedge) {
    return find_ledge(solids, runner, tuning::kLedgeReach + kSlice);
  }
  if (!has_free_hands(state, runner) || runner.hand.kneel != Kneel::No ||
      has_just_let_go(runner, state.tick)) {
    return std::nullopt;
  }
  if (runner.body.on_ground()) return find_ledge(solids, runner, tuning::kStandingLedgeReach);
  // Grabbing on the way up would cut short a jump that was about to clear the ledge.
  if (runner.body.velocity.y < -tuning::kMantleSpeed) return std::nullopt;
  return find_ledge(solids, runner, tuning::kLedgeReach);
}

void take_hold(const TickContext& tick, Runner& runner, Motion motion, const Ledge& ledge) {
  tick.set_motion(runner, motion, ledge.owner);
  runner.body.velocity = {};
  runner.body.ground = kNoEntity;
  runner.jump = {};
  runner.climb = ledge.climb;
  tick.emit(runner, motion == Motion::OnLedge ? EventKind::GrabbedLedge : EventKind::Mantled);
}

void let_go_of_ledge(const TickContext& tick, Runner& runner) {
  tick.set_motion(runner, Motion::Free);
  runner.climb = {};
  runner.jump.let_go_at = tick.now;
}

}  // namespace

void try_ledge(const TickContext& tick, Runner& runner) {
  const Stick stick = tick.controls_of(runner).stick;
  const bool presses_on = !runner.body.on_ground() && sign(stick.x) == runner.facing;
  if (is_down(stick) || (!is_up(stick) && !presses_on)) return;
  const auto ledge = ledge_to_climb(tick.solids, tick.state, runner);
  if (!ledge) return;
  const bool at_once = is_up(stick) || -ledge->climb.y <= tuning::kVaultHeight;
  take_hold(tick, runner, at_once ? Motion::Mantling : Motion::OnLedge, *ledge);
}

void hang_on_ledge(const TickContext& tick, Runner& runner) {
  const Stick stick = tick.controls_of(runner).stick;
  const int towards = sign(stick.x) * runner.facing;
  const bool jumps = wants_jump(runner, tick.now);
  const auto ledge = ledge_to_climb(tick.solids, tick.state, runner);
  if (!ledge || is_down(stick) || towards < 0) {
    let_go_of_ledge(tick, runner);
    // Turning away and jumping are rarely on the same tick.
    if (towards < 0) runner.jump.left_ground_at = tick.now;
    return;
  }
  const bool has_paused = !within(tuning::kLedgePause, runner.motion_since, tick.now);
  if (jumps || is_up(stick) || (towards > 0 && has_paused)) {
    take_hold(tick, runner, Motion::Mantling, *ledge);
  }
}

void mantle(const TickContext& tick, Runner& runner) {
  Mover mover{tick.solids, runner.body};
  const Vec2 move = runner.climb.y < Fixed{}
                        ? Vec2{{}, limit(runner.climb.y, tuning::kMantleSpeed)}
                        : Vec2{limit(runner.climb.x, tuning::kMantleSpeed), {}};
  runner.climb = move == Vec2{} ? Vec2{} : runner.climb - move;
  if (!mover.shift(move)) {
    let_go_of_ledge(tick, runner);
  } else if (runner.climb == Vec2{}) {
    tick.set_motion(runner, Motion::Free);
    mover.find_ground(kSlice * 2);
    // Someone who is still pressing on comes out of it running.
    const bool presses_on = sign(tick.controls_of(runner).stick.x) == runner.facing;
    if (presses_on) runner.body.velocity.x = tuning::kMantleSpeed * runner.facing;
  }
}

void prompt_ledges(const Solids& solids, const State& state, const Runner& runner,
                   Prompts& prompts) {
  if (const auto ledge = ledge_to_climb(solids, state, runner)) {
    prompts.push_back({Action::Climb, {runner.body.street, runner.body.position + ledge->climb}});
  }
}

}  // namespace handfast
