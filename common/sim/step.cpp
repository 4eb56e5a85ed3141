#include "common/sim/step.hpp"

#include "common/sim/systems/alleys.hpp"
#include "common/sim/systems/bridges.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/crates.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/systems/enemies.hpp"
#include "common/sim/systems/fire.hpp"
#include "common/sim/systems/fleeing.hpp"
#include "common/sim/systems/harm.hpp"
#include "common/sim/systems/journey.hpp"
#include "common/sim/systems/lighting.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/passing.hpp"
#include "common/sim/systems/places.hpp"
#include "common/sim/systems/projectiles.hpp"
#include "common/sim/systems/pushing.hpp"
#include "common/sim/systems/reaching.hpp"
#include "common/sim/systems/regrouping.hpp"
#include "common/sim/systems/resetting.hpp"
#include "common/sim/systems/respawning.hpp"
#include "common/sim/systems/reviving.hpp"
#include "common/sim/systems/riding.hpp"
#include "common/sim/systems/runners.hpp"
#include "common/sim/systems/signalling.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/stone.hpp"
#include "common/sim/systems/streets.hpp"
#include "common/sim/systems/telling.hpp"
#include "common/sim/systems/tools.hpp"
#include "common/sim/systems/trading.hpp"
#include "common/sim/systems/undoing.hpp"
#include "common/sim/systems/works.hpp"

namespace handfast {
namespace {

void run_systems(Solids& solids, State& state, const TickInputs& inputs, Events& events) {
  TickContext tick{solids.world(), state, solids, events, state.tick + 1};

  // Read inputs.
  read_controls(tick, inputs);
  trade_roles(tick);
  take_aim(tick);
  update_stances(tick);
  announce_paired_moves(tick);
  leap_gaps(tick);

  // Gather forces, then apply them together.
  take_hold_of_props(tick);
  apply_pushes(tick);
  apply_runner_forces(tick);
  load_bridges(tick);

  // Move solids, carrying and pushing. Doors and platforms are functions of the tick.
  state.tick = tick.now;
  solids.advance(state);
  note_moving_crates(tick);
  move_crates(tick);
  carry_and_squeeze_runners(tick);

  // Move bodies.
  move_runners(tick);
  move_enemies(tick);

  // Solve hand links.
  solve_link(tick);
  begin_reach(tick);

  // Projectiles and damage.
  move_projectiles(tick);
  send_projectiles(tick);
  burn(tick);
  touch_hazards(tick);
  harm_runners(tick);
  tend_the_downed(tick);

  // Triggers.
  touch_checkpoints(tick);
  update_targets(tick);
  touch_places(tick);
  shine_lanterns(tick);
  move_figures(tick);
  finish_lines(tick);
  update_devices(tick);
  run_works(tick);
  tell_story(tick);

  // Cross streets.
  cross_streets(tick);
  respawn_runners(tick);
  recall_crates(tick);

  // What the players ask for.
  update_signals(tick);
  regroup(tick);

  wake_and_sleep(tick);
  muster_enemies(tick);
  end_what_sleeps(tick);
  tend_stone(tick);
  record_journey(tick);
}

}  // namespace

State initial_state(const World& world, EntityId checkpoint, Rules rules) {
  State state{.tick = 1, .progress = {checkpoint}, .rules = rules};
  state.runners[0] = {.role = Role::Alchemist, .facing = 1, .checkpoint = checkpoint};
  state.runners[1] = {.role = Role::Striker, .facing = 1, .checkpoint = checkpoint};

  Effort effort{Effort::kForOpeningRoom};
  Solids solids{world, state, &effort};
  Events unheard;
  const TickContext tick{world, state, solids, unheard, state.tick};
  for (Runner* runner : tick.runners()) put_at_checkpoint(tick, *runner);
  wake_and_sleep(tick);
  muster_enemies(tick);
  return state;
}

void step(const World& world, State& state, const TickInputs& inputs, Events& events) {
  Solids solids{world, state};
  run_systems(solids, state, inputs, events);
}

bool step(const World& world, State& state, const TickInputs& inputs, Events& events,
          Effort& effort) {
  Solids solids{world, state, &effort};
  solids.spend_on_what_is_awake(state);
  if (!effort.is_spent()) run_systems(solids, state, inputs, events);
  return !effort.is_spent();
}

}  // namespace handfast
