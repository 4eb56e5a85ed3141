#include "client/predict/recent_events.hpp"

#include <algorithm>

namespace handfast {

void RecentEvents::replace(Tick after, Tick through, std::span<const Event> events) {
  const auto first_after = [this](Tick tick) {
    return std::ranges::upper_bound(events_, tick, {}, &Event::tick);
  };
  events_.insert(events_.erase(first_after(after), first_after(through)), events.begin(),
                 events.end());
  if (through > kSpan) events_.erase(events_.begin(), first_after(through - kSpan));
  if (std::ssize(events_) > kMostEvents)
    events_.erase(events_.begin(), events_.end() - kMostEvents);
}

}  // namespace handfast
