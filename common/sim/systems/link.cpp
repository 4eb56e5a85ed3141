#include "common/sim/systems/link.hpp"

#include "common/sim/queries.hpp"
#include "common/sim/systems/alleys.hpp"
#include "common/sim/systems/carrying.hpp"
#include "common/sim/systems/hanging.hpp"
#include "common/sim/systems/joined.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/reaching.hpp"
#include "common/sim/systems/wind_ups.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

// From the lead to the follower. If solids have dragged them too far apart, the link breaks.
std::optional<Vec2> offset_or_slip(const TickContext& tick) {
  if (tick.state.link.grip == Grip::None) return std::nullopt;
  const auto offset = offset_between(tick.world, tick.lead().body, tick.follower().body);
  const bool holds = offset && (tick.state.link.grip == Grip::Reaching ||
                                is_within(*offset, tuning::kSlipDistance));
  if (holds) return offset;
  break_link(tick);
  return std::nullopt;
}

}  // namespace

void announce_paired_moves(const TickContext& tick) {
  const Link& link = tick.state.link;
  if (link.grip == Grip::None) return;
  const auto leaves = [&](const Runner* runner) {
    return !runner->hand.offered ||
           (is_slipping(tick.state, *runner) && wants_jump(*runner, tick.now));
  };
  if (can_let_go(link) && std::ranges::any_of(tick.runners(), leaves)) {
    break_link(tick);
    return;
  }
  if (link.wind_up == WindUp::None) begin_wind_up(tick);
  announce_turn(tick);
  try_haul(tick);
}

void apply_link_forces(const TickContext& tick) {
  const auto offset = offset_or_slip(tick);
  if (!offset) return;
  const Link& link = tick.state.link;
  if (link.wind_up == WindUp::Sling) {
    swing_round_post(tick, *offset);
  } else if (is_held_up(tick.state, tick.follower())) {
    apply_carrying_forces(tick);
  } else if (link.grip == Grip::Reaching) {
    apply_reach_forces(tick, *offset);
  } else if (link.grip == Grip::Hanging) {
    apply_hanging_forces(tick, *offset);
  } else if (link.grip == Grip::Hauling) {
    apply_hauling_forces(tick, *offset);
  } else {
    apply_joined_forces(tick);
  }
}

void solve_link(const TickContext& tick) {
  const auto offset = offset_or_slip(tick);
  if (!offset) return;
  const Link& link = tick.state.link;
  if (is_held_up(tick.state, tick.follower())) {
    hold_up_follower(tick, *offset);
  } else if (link.grip == Grip::Joined && link.wind_up != WindUp::Sling) {
    keep_within_arms(tick, *offset);
  } else if (link.grip == Grip::Hanging || link.grip == Grip::Hauling) {
    end_hang_when_over(tick, *offset);
  }
  if (link.grip == Grip::Reaching) clasp_when_due(tick);
  if (link.wind_up != WindUp::Turn) finish_wind_up_when_due(tick);
}

void set_grip(const TickContext& tick, Grip grip) {
  tick.state.link.grip = grip;
  tick.state.link.since = tick.now;
  if (grip == Grip::Hanging || grip == Grip::Hauling) return;
  for (Runner* runner : tick.runners()) runner->hand.kneel = Kneel::No;
}

void break_link(const TickContext& tick) {
  if (tick.state.link.grip == Grip::None) return;
  if (tick.state.link.is_clasped()) tick.emit(tick.lead(), EventKind::LetGo);
  if (tick.state.link.wind_up == WindUp::Sling) tick.lead().holding = kNoEntity;
  tick.state.link = {.since = tick.now};
}

bool can_let_go(const Link& link) {
  return link.is_clasped() && link.grip != Grip::Hauling && link.wind_up == WindUp::None;
}

bool is_slipping(const State& state, const Runner& runner) {
  return state.link.grip == Grip::Joined && can_let_go(state.link) &&
         runner.hand.released_at != kNever;
}

bool is_held_up(const State& state, const Runner& runner) {
  const Link& link = state.link;
  const bool lifts = link.wind_up == WindUp::Throw || link.wind_up == WindUp::Lift;
  return runner.role != link.lead && (lifts || link.grip == Grip::Carrying);
}

}  // namespace handfast
