#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "common/level/object.hpp"

// Places along the evenly spaced points of a track. Distances are Fixed::raw in 64 bits, since a
// room may run for months.

namespace handfast {

struct TrackView {
  std::span<const Vec2> points;
  Fixed spacing;

  [[nodiscard]] std::int64_t length() const {
    return std::int64_t{spacing.raw} * (std::ssize(points) - 1);
  }
  // For a distance from 0 to its length.
  [[nodiscard]] Vec2 at(std::int64_t distance) const;
};

inline TrackView track_of(const Object& object) { return {object.points, object.spacing}; }

// How far a platform or a figure goes in this many ticks.
std::int64_t distance_after(const Object& mover, Ticks running);

// The middle of a platform's top, after it has run for this long.
Vec2 platform_top(const Object& platform, bool diverted, Ticks running);

// For a platform with a siding: how long it has been on this trip, if it has yet to pass the
// junction. Until then both trips are the same, so it can change from one to the other.
std::optional<Ticks> ticks_before_junction(const Object& platform, bool diverted, Ticks running);

}  // namespace handfast
