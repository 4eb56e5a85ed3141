#include "client/app/frame_pacer.hpp"

#include <algorithm>
#include <cmath>

namespace handfast::app {
namespace {

constexpr double kShortestStep = 1000;
constexpr double kLongestStep = 50'000;
constexpr double kTolerance = 0.4;  // of a step
// The shares of an error that go into the moment and into the step, and the latter when it is lost.
constexpr double kDrift = 1.0 / 12;
constexpr double kLearning = 1.0 / 300;
constexpr double kRelearning = 1.0 / 4;

}  // namespace

Micros FramePacer::time_frame(Micros now) {
  const auto clock = static_cast<double>(now);
  const auto interval = static_cast<double>(now - woke_at_.value_or(now));
  const double steps = std::max(1.0, std::round((clock - shown_) / step_));
  const double error = clock - (shown_ + steps * step_);
  if (!woke_at_) {
    shown_ = clock;
  } else if (std::abs(error) < kTolerance * step_) {
    shown_ += steps * step_ + kDrift * error;
    step_ += kLearning * error / steps;
  } else {
    shown_ = std::max(shown_, clock);
    step_ += kRelearning * (std::min(interval, 2 * step_) - step_);
  }
  step_ = std::clamp(step_, kShortestStep, kLongestStep);
  woke_at_ = now;
  return std::llround(shown_);
}

}  // namespace handfast::app
