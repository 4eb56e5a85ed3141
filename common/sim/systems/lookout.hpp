#pragma once

#include <array>
#include <optional>

#include "common/sim/tick.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {

// A quick test that spares a walk through many objects the rules of those that nobody is at. It
// places the runners once for each street, so they must not move while it is in use.
class Lookout {
 public:
  explicit Lookout(const TickContext& tick) : tick_{tick} {}

  // Whether either runner, in play or not, overlaps a box of this street.
  [[nodiscard]] bool sees_anyone_in(StreetId street, Box area) {
    if (street != street_) look_from(street);
    const auto is_in = [&](const std::optional<Box>& box) { return box && overlaps(*box, area); };
    return is_in(boxes_[0]) || is_in(boxes_[1]);
  }
  [[nodiscard]] bool sees_anyone_at(const Object& object) {
    return sees_anyone_in(object.street, object.area);
  }

 private:
  void look_from(StreetId street) {
    street_ = street;
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const auto feet = tick_.world.seen_from(street, tick_.state.runners[seat].body.place());
      boxes_[seat] = feet ? std::optional{box_on(*feet, tuning::kRunnerSize)} : std::nullopt;
    }
  }

  const TickContext& tick_;
  StreetId street_ = kMaxStreets;  // none yet
  std::array<std::optional<Box>, kSeats> boxes_;
};

}  // namespace handfast
