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

// Relative to the speed that it left with, so that a brush of the stick does not spoil a throw.
Fixed steer_in_air(const Runner& runner, Fixed steer, Fixed effort) {
  const Fixed speed = runner.body.velocity.x;
  const Fixed carried = runner.jump.boost.x;
  if (runner.motion != Motion::Flying) {
    return approach(speed, carried + tuning::kRunSpeed * steer, tuning::kAirSteering * effort);
  }
  const Fixed fastest = std::max(abs(carried), tuning::kRunSpeed);
  const Fixed wanted = limit(carried + tuning::kFlyingDrift * steer, fastest);
  return approach(speed, wanted, tuning::kFlyingSteering * effort);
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
