#include "common/sim/systems/joined.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/jumping.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/stances.hpp"

namespace handfast {
namespace {

bool is_parting(const TickContext& tick) {
  return is_slipping(tick.state, tick.lead()) || is_slipping(tick.state, tick.follower());
}

// Returns how far the runner went.
Fixed drag_sideways(const TickContext& tick, Runner& runner, Fixed distance) {
  const Fixed before = runner.body.position.x;
  const bool was_on_ground = runner.body.on_ground();
  Mover{tick.solids, runner.body}.walk(distance);
  track_ground(tick, runner, was_on_ground);
  return runner.body.position.x - before;
}

void keep_spacing(const TickContext& tick, Vec2 offset) {
  const Fixed spacing = tuning::kLinkedSpacing * side_of_follower(tick, offset);
  Fixed excess = limit(approach(offset.x - spacing, {}, tuning::kLinkedSlack), tuning::kArmPull);
  if (excess == Fixed{}) return;
  // Half each; then, if a wall stops one of them, the other gives way.
  const Fixed half = excess / 2;
  excess -= drag_sideways(tick, tick.lead(), half) - drag_sideways(tick, tick.follower(), -half);
  if (abs(excess) < 0.001_fx) return;
  excess -= drag_sideways(tick, tick.lead(), excess);
  drag_sideways(tick, tick.follower(), -excess);
}

void keep_level(const TickContext& tick, Vec2 offset) {
  const Fixed excess = abs(offset.y) - tuning::kLinkedSpacing;
  if (excess <= Fixed{}) return;
  const bool lead_is_upper = offset.y > Fixed{};
  Runner& upper = lead_is_upper ? tick.lead() : tick.follower();
  Runner& lower = lead_is_upper ? tick.follower() : tick.lead();
  if (lower.body.on_ground()) return;

  Link& link = tick.state.link;
  if (upper.body.on_ground() && link.wind_up == WindUp::None && try_kneel(tick, upper)) {
    link.lead = upper.role;
    tick.set_motion(upper, Motion::Free);
    set_grip(tick, Grip::Hanging);
    return;
  }
  Mover{tick.solids, lower.body}.shift({{}, -std::min(excess, tuning::kArmPull)});
  if (lower.body.velocity.y <= upper.body.velocity.y) return;
  lower.body.velocity.y =
      upper.body.on_ground() ? Fixed{} : (lower.body.velocity.y + upper.body.velocity.y) / 2;
  upper.body.velocity.y = lower.body.velocity.y;
}

}  // namespace

void steer_pair(const TickContext& tick) {
  for (Runner* runner : tick.runners()) {
    const Fixed effort = is_slipping(tick.state, *runner) ? 1_fx : tuning::kLinkedTraction;
    steer_runner(*runner, steering(tick, *runner), effort);
    apply_gravity(runner->body);
  }
}

void apply_joined_forces(const TickContext& tick) {
  steer_pair(tick);
  // Speeds on the ground are relative to it, so they are shared only on the same footing.
  Body& lead = tick.lead().body;
  Body& follower = tick.follower().body;
  if (lead.on_ground() == follower.on_ground() && !is_parting(tick)) {
    lead.velocity.x = follower.velocity.x = (lead.velocity.x + follower.velocity.x) / 2;
  }
}

void keep_within_arms(const TickContext& tick, Vec2 offset) {
  if (!is_parting(tick)) keep_spacing(tick, offset);
  keep_level(tick, offset);
}

int side_of_follower(const TickContext& tick, Vec2 offset) {
  if (offset.x != Fixed{}) return sign(offset.x);
  return tick.state.link.lead == Role::Alchemist ? 1 : -1;
}

}  // namespace handfast
