#include "common/sim/tracks.hpp"

#include <algorithm>

namespace handfast {
namespace {

// From a platform's start until it sets out from there again. Pauses count as the distance that it
// would have gone meanwhile.
class Trip {
 public:
  Trip(const Object& platform, bool diverted)
      : platform_{platform},
        branch_{diverted && platform.branch ? &*platform.branch : nullptr},
        pause_{distance_after(platform, platform.ticks(Property::Pause))} {}

  [[nodiscard]] std::int64_t junction() const {
    return std::int64_t{platform_.spacing.raw} * platform_.branch->junction;
  }

  // With a siding, every trip lasts whole ticks, so that the next begins exactly at the start.
  [[nodiscard]] Ticks ticks_into(Ticks running) const {
    const std::int64_t speed = platform_.number(Property::Speed).raw;
    return static_cast<Ticks>(running % ((whole() * kTicksPerSecond + speed - 1) / speed));
  }

  [[nodiscard]] Vec2 top_after(Ticks running) const {
    const std::int64_t gone = platform_.branch ? distance_after(platform_, ticks_into(running))
                                               : distance_after(platform_, running) % whole();
    const std::int64_t out = length();
    const std::int64_t along = std::clamp(std::min(gone, 2 * out + pause_ - gone), {}, out);
    if (loops()) return track_of(platform_).at(std::min(gone, out));
    if (branch_ != nullptr && along > junction()) return siding().at(along - junction());
    return track_of(platform_).at(along);
  }

 private:
  [[nodiscard]] TrackView siding() const { return {branch_->points, branch_->spacing}; }
  [[nodiscard]] bool loops() const {
    return branch_ == nullptr && platform_.points.front() == platform_.points.back();
  }
  [[nodiscard]] std::int64_t length() const {
    return branch_ != nullptr ? junction() + siding().length() : track_of(platform_).length();
  }
  [[nodiscard]] std::int64_t whole() const { return (length() + pause_) * (loops() ? 1 : 2); }

  const Object& platform_;
  const Branch* branch_;
  std::int64_t pause_;
};

}  // namespace

Vec2 TrackView::at(std::int64_t distance) const {
  // In spacings, as a Fixed but wider. One division gives both the point and the share past it.
  const std::int64_t along = distance * Fixed::kOne / spacing.raw;
  const std::int64_t index = std::min<std::int64_t>(along / Fixed::kOne, std::ssize(points) - 2);
  return lerp(points[index], points[index + 1], Fixed::from_raw(along - index * Fixed::kOne));
}

std::int64_t distance_after(const Object& mover, Ticks running) {
  return std::int64_t{running} * mover.number(Property::Speed).raw / kTicksPerSecond;
}

Vec2 platform_top(const Object& platform, bool diverted, Ticks running) {
  return Trip{platform, diverted}.top_after(running);
}

std::optional<Ticks> ticks_before_junction(const Object& platform, bool diverted, Ticks running) {
  const Trip trip{platform, diverted};
  const Ticks spent = trip.ticks_into(running);
  return distance_after(platform, spent) <= trip.junction() ? std::optional{spent} : std::nullopt;
}

}  // namespace handfast
