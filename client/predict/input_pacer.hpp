#pragma once

#include <optional>

#include "common/base/time.hpp"
#include "common/net/protocol.hpp"

namespace handfast {

// When a client sends its inputs: on the tick of a change and the next few, and seldom otherwise.
class InputPacer {
 public:
  void note_change() { sends_left_ = 1 + kInputRepeats; }

  // Whether to send now, with `tick` the last that has been run. If so, it counts as sent.
  [[nodiscard]] bool take_turn(Micros now, Tick tick) {
    const bool is_news = sends_left_ > 0 && tick != sent_through_;
    if (!is_news && sent_at_ && now - *sent_at_ < kLongestQuiet) return false;
    if (is_news) --sends_left_;
    sent_at_ = now;
    sent_through_ = tick;
    return true;
  }

 private:
  // Half a tick short, so that frames of one tick each do not just miss it.
  static constexpr Micros kLongestQuiet =
      (2 * kInputInterval - 1) * kMicrosPerSecond / kTicksPerSecond / 2;

  std::optional<Micros> sent_at_;
  Tick sent_through_ = kNever;
  Ticks sends_left_ = 0;  // of the latest change
};

}  // namespace handfast
