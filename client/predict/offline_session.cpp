#include "client/predict/offline_session.hpp"

#include <algorithm>
#include <utility>

#include "common/sim/step.hpp"

namespace handfast {
namespace {

constexpr std::int64_t kWholeTick = kMicrosPerSecond;

}  // namespace

OfflineSession::OfflineSession(std::shared_ptr<const World> world, EntityId checkpoint,
                               SessionObserver* observer)
    : world_{std::move(world)},
      observer_{observer},
      current_{initial_state(*world_, checkpoint)},
      previous_{current_} {
  if (observer_ == nullptr) return;
  observer_->on_joined(write_pack(*world_), *world_, 0);
  observer_->on_confirmed(current_, {}, {});
}

void OfflineSession::advance(Micros now, const IntentSource& intents) {
  const Micros stride = std::clamp<Micros>(now - advanced_at_.value_or(now), 0, kLongestStride);
  advanced_at_ = now;
  events_.clear();
  for (lead_ -= stride * kTicksPerSecond; lead_ < 0; lead_ += kWholeTick) run_tick(intents);
}

float OfflineSession::between() const { return 1 - static_cast<float>(lead_) / kWholeTick; }

void OfflineSession::run_tick(const IntentSource& intents) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    inputs_.seats[seat] = next_input(inputs_.seats[seat], intents(seat, current_));
  }
  previous_ = current_;
  const std::size_t earlier = events_.size();
  step(*world_, current_, inputs_, events_);
  if (observer_ != nullptr) {
    observer_->on_confirmed(current_, {&inputs_, 1}, std::span{events_}.subspan(earlier));
  }
}

}  // namespace handfast
