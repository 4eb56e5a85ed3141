#pragma once

#include <optional>

#include "common/base/time.hpp"

namespace handfast::app {

// A display shows frames at even steps, but the thread that draws them wakes a little early or
// late, and motion timed by its clock would judder. This learns the step from the clock alone, so
// it suits any refresh rate, and follows the clock as it is when frames come unevenly.
class FramePacer {
 public:
  // The moment that a frame begun at `now` should show. It never goes back, and stays within half
  // a frame of `now`.
  [[nodiscard]] Micros time_frame(Micros now);

 private:
  std::optional<Micros> woke_at_;
  double shown_ = 0;
  double step_ = static_cast<double>(kMicrosPerSecond) / kTicksPerSecond;
};

}  // namespace handfast::app
