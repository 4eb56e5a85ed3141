#include "client/render/moment.hpp"

#include <optional>

#include "common/sim/crossing.hpp"

namespace handfast::render {
namespace {

constexpr float kLongestStep = 3;
constexpr float kGlideTicks = 45;
constexpr float kTwistTicks = 30;

double moment_of(const Frame& frame) {
  return static_cast<double>(frame.current->tick) - 1 + frame.between;
}

Spot spot_after(const Frame& frame, EntityId entity, std::optional<Vec2> start, Place end) {
  Spot spot = spot_of(end, frame.smoothing ? frame.smoothing(entity) : Nudge{});
  if (start) {
    const vec2 step = upright(end.position) - upright(*start);
    if (length(step) < kLongestStep) spot.position -= step * (1 - frame.between);
  }
  return spot;
}

// A cubic that leaves the old street at the runner's place and speed, and meets the new one at
// theirs. `ahead` is how far the thing drawn is from the runner, along the street.
Spot gliding(Spot spot, const World& world, const Frame& frame, const Runner& runner,
             Fixed ahead = {}) {
  const Passage& passage = runner.passage;
  const auto ticks = static_cast<float>(moment_of(frame) - passage.at);
  if (passage.at == kNever || passage.at > frame.current->tick || ticks >= kGlideTicks ||
      std::max(passage.from_street, passage.to_street) >= world.streets().size() ||
      runner.motion == Motion::Fallen) {
    return spot;
  }
  const Station from =
      station_at(world, Place{passage.from_street, passage.from + Vec2{ahead, {}}});
  const Station to = station_at(world, Place{passage.to_street, passage.to + Vec2{ahead, {}}});
  const float corner = std::remainder(from.yaw() - to.yaw(), kTau);
  if (!frame.sweeps && std::abs(corner) > kSharpTurn) return spot;
  const vec3 drift = (from.along - to.along) * passage.speed.to_float();
  const float left = 1 - std::max(ticks, 0.0F) / kGlideTicks;
  spot.glide =
      (from.origin - to.origin) * ease(kGlideTicks, 0, ticks) + drift * ticks * left * left;
  spot.twist = corner * ease(kTwistTicks, 0, ticks);
  return spot;
}

}  // namespace

Spot spot_between(const World& world, const Frame& frame, EntityId entity, Place from, Place to) {
  // A crate that is pushed into an alley goes round the corner with its pusher.
  for (const Runner& runner : frame.current->runners) {
    const Passage& passage = runner.passage;
    if (runner.holding != entity || runner.body.street != to.street) continue;
    if (passage.at == frame.current->tick && from.street != to.street) {
      from = {to.street, from.position + passage.to - passage.from};
    }
    return gliding(spot_after(frame, entity, seen_through(world, to.street, from), to), world,
                   frame, runner, to.position.x - runner.body.position.x);
  }
  return spot_after(frame, entity, seen_through(world, to.street, from), to);
}

Spot runner_spot(const World& world, const Frame& frame, Seat seat) {
  const Runner& runner = frame.current->runners[seat];
  const auto start = seen_by(world, runner, earlier(frame).runners[seat]);
  return gliding(spot_after(frame, runner_entity(seat), start, runner.body.place()), world, frame,
                 runner);
}

float ticks_since(const Frame& frame, Tick moment) {
  return static_cast<float>(std::max(0.0, moment_of(frame) - moment));
}

}  // namespace handfast::render
