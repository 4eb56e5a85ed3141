#include "client/predict/event_filter.hpp"

#include <algorithm>

namespace handfast {

void EventFilter::pass(std::span<const Event> events, Events& fresh) {
  for (const Event& event : events.first(std::min(events.size(), kMostEvents))) {
    const auto same = std::ranges::find_if(seen_, [&](const Event& seen) {
      return seen.entity == event.entity && seen.kind == event.kind &&
             seen.counter == event.counter && event.tick <= seen.tick + kFurthestMove;
    });
    if (same != seen_.end()) {
      same->tick = std::max(same->tick, event.tick);
    } else if (seen_.size() < kMostEvents) {
      seen_.push_back(event);
      fresh.push_back(event);
    }
  }
}

void EventFilter::forget_before(Tick confirmed) {
  std::erase_if(seen_, [&](const Event& seen) { return seen.tick + kFurthestMove < confirmed; });
}

}  // namespace handfast
