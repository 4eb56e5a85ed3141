#include "client/predict/smoother.hpp"

#include <algorithm>
#include <cmath>

#include "common/sim/crossing.hpp"

namespace handfast {
namespace {

constexpr float kHalfLifeSeconds = 0.06F;
// While hands reach, the two offsets meet sooner than they fade, so that the clasp has no jolt.
constexpr float kReachHalfLifeSeconds = 0.03F;
constexpr float kInvisibleTiles = 0.001F;

float size_of(Smoothing offset) { return std::hypot(offset.x, offset.y); }

}  // namespace

float Smoother::absorb(const World& world, const State& before, const State& after) {
  float furthest = 0;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Runner& runner = after.runners[seat];
    const auto was = seen_by(world, runner, before.runners[seat]);
    furthest = std::max(furthest, absorb(runner_entity(seat), was, runner.body.position));
  }
  for (const auto& row : after.crates) {
    const Crate* was = before.crates.find(row.id);
    if (was == nullptr) continue;
    furthest = std::max(furthest, absorb(world, row.id, was->body, row.value.body));
  }
  return furthest;
}

void Smoother::glide(Micros elapsed, const State& previous, const State& current) {
  if (offsets_.empty()) return;
  const float seconds = static_cast<float>(elapsed) / kMicrosPerSecond;
  const float kept = std::exp2(-seconds / kHalfLifeSeconds);
  for (auto& [entity, offset] : offsets_) offset = {offset.x * kept, offset.y * kept};

  if (previous.link.is_clasped() || current.link.is_clasped()) {
    draw_runners_together(1);
  } else if (current.link.grip == Grip::Reaching) {
    draw_runners_together(1 - std::exp2(-seconds / kReachHalfLifeSeconds));
  }
  std::erase_if(offsets_, [](const auto& row) { return size_of(row.second) < kInvisibleTiles; });
}

Smoothing Smoother::offset(EntityId entity) const {
  const auto found = offsets_.find(entity);
  return found == offsets_.end() ? Smoothing{} : found->second;
}

float Smoother::absorb(const World& world, EntityId entity, const Body& before, const Body& after) {
  return absorb(entity, seen_through(world, after.street, before.place()), after.position);
}

float Smoother::absorb(EntityId entity, std::optional<Vec2> was, Vec2 position) {
  if (was == position) return 0;
  Smoothing& offset = offsets_[entity];
  if (!was) {
    offset = {};
    return kLongestGlideTiles;
  }
  const Vec2 way = *was - position;
  const Smoothing error{way.x.to_float(), way.y.to_float()};
  offset = {offset.x + error.x, offset.y + error.y};
  if (size_of(offset) > kLongestGlideTiles) offset = {};
  return size_of(error);
}

// With a share of 1 the two are exactly equal, so joined hands meet.
void Smoother::draw_runners_together(float share) {
  Smoothing& first = offsets_[runner_entity(0)];
  Smoothing& second = offsets_[runner_entity(1)];
  const Smoothing mean{(first.x + second.x) / 2, (first.y + second.y) / 2};
  for (Smoothing* offset : {&first, &second}) {
    *offset = {std::lerp(offset->x, mean.x, share), std::lerp(offset->y, mean.y, share)};
  }
}

}  // namespace handfast
