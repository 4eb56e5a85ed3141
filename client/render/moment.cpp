#include "client/render/moment.hpp"

namespace handfast::render {
namespace {

constexpr float kLongestStep = 3;

}  // namespace

Spot spot_between(const World& world, const Frame& frame, EntityId entity, Place from, Place to) {
  Spot spot = spot_of(to, frame.smoothing ? frame.smoothing(entity) : Nudge{});
  if (const std::optional<Vec2> start = world.seen_from(to.street, from)) {
    const vec2 step = upright(to.position) - upright(*start);
    if (length(step) < kLongestStep) spot.position -= step * (1 - frame.between);
  }
  return spot;
}

Spot runner_spot(const World& world, const Frame& frame, Seat seat) {
  return spot_between(world, frame, runner_entity(seat), earlier(frame).runners[seat].body.place(),
                      frame.current->runners[seat].body.place());
}

float ticks_since(const Frame& frame, Tick moment) {
  const double now = static_cast<double>(frame.current->tick) - 1 + frame.between;
  return static_cast<float>(std::max(0.0, now - moment));
}

}  // namespace handfast::render
