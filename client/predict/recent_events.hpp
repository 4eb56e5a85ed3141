#pragma once

#include <cstddef>
#include <span>

#include "common/sim/events.hpp"

namespace handfast {

// The events of the last two seconds, by tick. Unlike fresh events, a rerun may change them.
class RecentEvents {
 public:
  static constexpr Ticks kSpan = 120;
  static constexpr std::ptrdiff_t kMostEvents = 1024;  // the newest

  // `events` are all that happened on the ticks after `after`, up to and including `through`.
  void replace(Tick after, Tick through, std::span<const Event> events);
  void clear() { events_.clear(); }

  [[nodiscard]] std::span<const Event> all() const { return events_; }

 private:
  Events events_;
};

}  // namespace handfast
