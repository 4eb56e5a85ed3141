#include "common/sim/systems/running.hpp"

namespace handfast {
namespace {

Fixed run_on_ground(const Body& body, Fixed steer, Fixed effort) {
  const tuning::Footing& footing = footing_of(body);
  const Fixed speed = body.velocity.x;
  const Fixed driven = dragged(speed + tuning::kRunDrive * steer, tuning::kRunDrag);
  Fixed friction = footing.friction;
  if (steer != Fixed{}) friction = std::max(friction - tuning::kFootings[0].friction, Fixed{});
  return approach(lerp(speed, driven, footing.traction * effort), {}, friction * effort);
}

Fixed steer_in_air(const Runner& runner, Fixed steer, Fixed effort) {
  const Fixed speed = runner.body.velocity.x;
  const Fixed wanted = tuning::kRunSpeed * steer;
  if (runner.motion != Motion::Flying) {
    return approach(speed, runner.jump.boost.x + wanted, tuning::kAirSteering * effort);
  }
  // A launch is never slowed, except by steering against it.
  const bool is_faster = speed * sign(steer) >= abs(wanted);
  return is_faster ? speed : approach(speed, wanted, tuning::kFlyingSteering * effort);
}

}  // namespace

void steer_runner(Runner& runner, Fixed steer, Fixed effort) {
  runner.body.velocity.x = runner.body.on_ground() ? run_on_ground(runner.body, steer, effort)
                                                   : steer_in_air(runner, steer, effort);
}

void apply_gravity(Body& body, Fixed gravity) {
  if (body.on_ground()) return;
  body.velocity.y += gravity;
  if (body.velocity.y > Fixed{}) body.velocity.y = dragged(body.velocity.y, tuning::kFallDrag);
}

const tuning::Footing& footing_of(const Body& body) {
  return tuning::kFootings[static_cast<std::size_t>(body.floor)];
}

}  // namespace handfast
