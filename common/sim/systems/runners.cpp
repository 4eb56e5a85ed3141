#include "common/sim/systems/runners.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/ladders.hpp"
#include "common/sim/systems/ledges.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/pushing.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/walls.hpp"

namespace handfast {
namespace {

bool moves_itself(Motion motion) {
  return motion == Motion::OnLedge || motion == Motion::Mantling || motion == Motion::OnLadder;
}

bool is_helpless(Motion motion) {
  return motion == Motion::Reeling || motion == Motion::Downed || motion == Motion::Reviving;
}

void turn_to_stick(const TickContext& tick, Runner& runner) {
  const int side = sign(tick.controls_of(runner).stick.x);
  const bool is_held = runner.holding != kNoEntity || runner.hand.kneel != Kneel::No ||
                       is_helpless(runner.motion) || is_kicking_off(runner, tick.now);
  if (side != 0 && !is_held) runner.facing = static_cast<std::int8_t>(side);
}

void apply_own_forces(const TickContext& tick, Runner& runner) {
  if (moves_itself(runner.motion)) return;
  const bool has_control = runner.motion != Motion::Fallen && !is_helpless(runner.motion);
  if (has_control) try_jump(tick, runner);

  if (runner.hand.kneel != Kneel::No) {
    shuffle_to_edge(tick, runner);
  } else if (runner.body.on_ground() || (has_control && !is_kicking_off(runner, tick.now))) {
    const bool stays = !has_control || runner.motion == Motion::Winding;
    steer_runner(runner, stays ? Fixed{} : steering(tick, runner));
  }
  apply_gravity(runner.body, gravity_for(tick, runner));
  if (has_control) use_walls(tick, runner);
}

void move_freely(const TickContext& tick, Runner& runner) {
  Build build = kRunnerBuild;
  build.ignoring.thin_floors = is_dropping(runner, tick.now);
  const bool was_on_ground = runner.body.on_ground();
  Mover{tick.solids, runner.body, build}.move();
  track_ground(tick, runner, was_on_ground);
  try_ladder(tick, runner);
  try_ledge(tick, runner);
}

}  // namespace

void apply_runner_forces(const TickContext& tick) {
  for (Runner* runner : tick.runners()) turn_to_stick(tick, *runner);
  if (tick.state.link.grip != Grip::None) {
    apply_link_forces(tick);
  } else {
    for (Runner* runner : tick.runners()) apply_own_forces(tick, *runner);
  }
  for (Runner* runner : tick.runners()) keep_up_with_crate(tick, *runner);
}

void move_runners(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    if (is_held_up(tick.state, *runner)) continue;
    switch (runner->motion) {
      case Motion::OnLedge: hang_on_ledge(tick, *runner); break;
      case Motion::Mantling: mantle(tick, *runner); break;
      case Motion::OnLadder: climb_ladder(tick, *runner); break;
      default: move_freely(tick, *runner); break;
    }
  }
}

bool has_free_hands(const State& state, const Runner& runner) {
  const Motion motion = runner.motion;
  return state.link.grip == Grip::None &&
         (motion == Motion::Free || motion == Motion::Flying || motion == Motion::WallSliding ||
          motion == Motion::Pushing);
}

}  // namespace handfast
