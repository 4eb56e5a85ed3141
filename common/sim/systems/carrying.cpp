#include "common/sim/systems/carrying.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/wind_ups.hpp"

namespace handfast {

void apply_carrying_forces(const TickContext& tick) {
  Runner& lead = tick.lead();
  // A thrower plants their feet, so that a throw from a run does not end in the pit.
  const bool is_planted = tick.state.link.wind_up == WindUp::Throw;
  steer_runner(lead, steering(tick, lead), is_planted ? 1_fx : tuning::kLinkedTraction);
  apply_gravity(lead.body);
}

void hold_up_follower(const TickContext& tick, Vec2 offset) {
  const Link& link = tick.state.link;
  const Body& lead = tick.lead().body;
  Body& follower = tick.follower().body;
  const Vec2 way = Vec2{{}, -tuning::kLiftHeight} - offset;
  const Ticks left = link.grip == Grip::Carrying ? 1 : wind_up_ticks_left(tick) + 1;
  const Vec2 carried = lead.velocity + tick.solids.motion_of(lead.ground);
  const Fixed before = follower.position.x;
  const Vec2 move = left == 1 ? way : carried + (way - carried) / left;
  Mover{tick.solids, follower}.shift(move);
  follower.ground = kNoEntity;
  follower.velocity = carried;

  // Swept off the lead's back by something low.
  const Fixed behind = abs(way.x - (follower.position.x - before));
  if (link.grip == Grip::Carrying && behind > tuning::kLinkedSpacing) set_grip(tick, Grip::Joined);
}

}  // namespace handfast
