#include "common/sim/systems/carrying.hpp"

#include "common/sim/movement.hpp"
#include "common/sim/systems/controls.hpp"
#include "common/sim/systems/link.hpp"
#include "common/sim/systems/running.hpp"
#include "common/sim/systems/stances.hpp"
#include "common/sim/systems/wind_ups.hpp"

namespace handfast {

namespace {

// The share of the remaining way that a lift covers on this tick. Most of it comes late, when the
// partner's machine has heard of the wind-up.
Fixed lift_share(const TickContext& tick) {
  const std::int64_t left = wind_up_ticks_left(tick);
  if (tick.state.link.grip == Grip::Carrying || left == 0) return 1_fx;
  const auto cube = [](std::int64_t ticks) { return ticks * ticks * ticks; };
  const std::int64_t whole = tuning::kWindUpTicks + 1;
  const std::int64_t before = cube(whole - left - 1);
  return Fixed::ratio(cube(whole - left) - before, cube(whole) - before);
}

}  // namespace

void apply_carrying_forces(const TickContext& tick) {
  Runner& lead = tick.lead();
  const Fixed steer = steering(tick, lead);
  // A thrower pulls up at an edge, so that a running throw does not end in the pit.
  const bool pulls_up = tick.state.link.wind_up == WindUp::Throw && lead.body.on_ground() &&
                        !has_floor_at(tick.solids, lead.body, lead.body.velocity.x * 4);
  if (pulls_up) tick.state.link.locked_steer = {};
  steer_runner(lead, pulls_up ? Fixed{} : steer, pulls_up ? 1_fx : tuning::kLinkedTraction);
  apply_gravity(lead.body);
}

void hold_up_follower(const TickContext& tick, Vec2 offset) {
  const Link& link = tick.state.link;
  const Body& lead = tick.lead().body;
  Body& follower = tick.follower().body;
  const Vec2 carried = lead.velocity + tick.solids.motion_of(lead.ground);
  // A throw leaves from the lead's hands, and a ride is on their back.
  const Fixed aside = link.wind_up == WindUp::Throw
                          ? limit(offset.x + carried.x, tuning::kThrowFromAside)
                          : Fixed{};
  const Vec2 way = Vec2{aside, -tuning::kLiftHeight} - offset;
  const Fixed before = follower.position.x;
  Mover{tick.solids, follower}.shift(lerp(carried, way, lift_share(tick)));
  follower.ground = kNoEntity;
  follower.velocity = carried;

  // Swept off the lead's back by something low.
  const Fixed behind = abs(way.x - (follower.position.x - before));
  if (link.grip == Grip::Carrying && behind > tuning::kLinkedSpacing) set_grip(tick, Grip::Joined);
}

}  // namespace handfast
