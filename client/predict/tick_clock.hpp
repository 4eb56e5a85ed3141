#pragma once

#include <cstdint>
#include <optional>

#include "common/base/time.hpp"

namespace handfast {

// Runs far enough ahead of the server that inputs arrive before their tick. Each echoed stamp says
// at what room time something sent at a known moment arrived. That does not depend on how the
// clock has been steered, so the steering cannot oscillate. It counts beats, which are ticks at
// full speed: see pace.hpp.
class TickClock {
 public:
  // Enough for a change and its two repeats, on top of the jitter.
  static constexpr double kMarginTicks = 3;
  static constexpr double kMaxSkew = 0.04;

  static std::uint16_t stamp(Micros now) { return static_cast<std::uint16_t>(now / 1000); }

  // `echo` arrived at the server `age_ms` before a tick that was due there at `beat`.
  void observe(Micros now, double beat, std::uint16_t echo, int age_ms);
  // The ticks that are due by this beat should have been run. It needs an observe() first.
  double advance(Micros now);

  [[nodiscard]] double round_trip_ms() const { return round_trip_ms_; }
  [[nodiscard]] double jitter_ms() const { return jitter() * 1000 / kTicksPerSecond; }
  [[nodiscard]] double margin_ticks() const { return lead_ - offset_; }

 private:
  // The furthest that an even spread strays is twice its mean deviation.
  [[nodiscard]] double jitter() const { return 2 * deviation_; }

  std::optional<std::uint16_t> last_echo_;
  int samples_ = 0;
  int outliers_in_a_row_ = 0;
  double round_trip_ms_ = 0;
  // These four are in beats.
  double offset_ = 0;  // the room's time when a datagram arrives, less ours when it left
  double deviation_ = 0.5;
  double frame_ = 1;  // between calls to advance()
  double lead_ = 0;   // the position, less our time
  std::optional<Micros> advanced_at_;
};

}  // namespace handfast
