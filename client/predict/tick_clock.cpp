#include "client/predict/tick_clock.hpp"

#include <algorithm>
#include <cmath>

namespace handfast {
namespace {

constexpr int kSamplesAveraged = 16;
// One such sample is a hiccup. A few in a row are a new route, or a server that has lost time.
constexpr double kOutlierTicks = 8;
constexpr int kOutliersToBelieve = 3;
constexpr double kSkewPerTickOfError = 0.02;
// Further out than these, steering would take too long. Running late is the worse of the two.
constexpr double kJumpWhenBehindTicks = 6;
constexpr double kJumpWhenAheadTicks = 20;
constexpr double kLongestFrameTicks = 12;
constexpr double kLongestRoundTripMs = 2000;

double in_ticks(Micros time) {
  return static_cast<double>(time) * kTicksPerSecond / kMicrosPerSecond;
}

}  // namespace

void TickClock::observe(Micros now, double beat, std::uint16_t echo, int age_ms) {
  if (last_echo_ == echo) return;
  last_echo_ = echo;
  const int elapsed_ms = static_cast<std::uint16_t>(stamp(now) - echo);
  const double sample =
      beat - in_ticks(Micros{age_ms} * 1000) - in_ticks((now / 1000 - elapsed_ms) * 1000);

  const bool is_outlier = std::abs(sample - offset_) > kOutlierTicks;
  outliers_in_a_row_ = is_outlier ? outliers_in_a_row_ + 1 : 0;
  if (outliers_in_a_row_ == kOutliersToBelieve) samples_ = outliers_in_a_row_ = 0;
  if (samples_ == 0) {
    offset_ = sample;
  } else if (is_outlier) {
    return;
  }
  samples_ = std::min(samples_ + 1, kSamplesAveraged);
  deviation_ += (std::abs(sample - offset_) - deviation_) / kSamplesAveraged;
  offset_ += (sample - offset_) / samples_;
  const double round_trip_ms = std::clamp<double>(elapsed_ms - age_ms, 0, kLongestRoundTripMs);
  round_trip_ms_ += (round_trip_ms - round_trip_ms_) / samples_;
}

double TickClock::advance(Micros now) {
  const double elapsed = in_ticks(now - advanced_at_.value_or(now));
  frame_ += (std::min(elapsed, kLongestFrameTicks) - frame_) / kSamplesAveraged;
  // A slow window runs several ticks at once, and the first of them has waited a whole frame.
  const double error = offset_ + jitter() + kMarginTicks + std::max(frame_ - 1, 0.0) - lead_;
  if (!advanced_at_ || error > kJumpWhenBehindTicks || error < -kJumpWhenAheadTicks) {
    lead_ += error;
  } else {
    const double skew = std::clamp(error * kSkewPerTickOfError, -kMaxSkew, kMaxSkew);
    lead_ += skew * std::min(elapsed, kLongestFrameTicks);
  }
  advanced_at_ = now;
  return in_ticks(now) + lead_;
}

}  // namespace handfast
