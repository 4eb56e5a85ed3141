#include "common/net/link_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace handfast {
namespace {

constexpr double kHeldBackMs = 50;

Micros from_ms(double ms) { return std::llround(ms * 1000); }

}  // namespace

void LinkModel::send(Micros now, Datagram datagram) {
  if (!first_used_at_) first_used_at_ = now;
  const Micros age = now - *first_used_at_;
  if (is_out(age) || loses(age) || in_flight_.size() >= kMaxInFlight) return;
  if (chance(profile_.duplicate_percent)) in_flight_.emplace(now + delay(), datagram);
  in_flight_.emplace(now + delay(), std::move(datagram));
}

std::optional<Datagram> LinkModel::receive(Micros now) {
  if (in_flight_.empty() || in_flight_.begin()->first > now) return std::nullopt;
  return std::move(in_flight_.extract(in_flight_.begin()).mapped());
}

bool LinkModel::is_out(Micros age) const {
  const Micros period = from_ms(profile_.outage_every_s * 1000);
  return period > 0 && age % period >= period - from_ms(profile_.outage_s * 1000);
}

bool LinkModel::loses(Micros age) {
  const double percent = profile_.loss_percent;
  if (profile_.burst_ms <= 0 || percent <= 0 || percent >= 100) return chance(percent);
  // Good and bad spells take turns, so that the bad ones fill the given share of the time.
  while (spell_ends_at_ <= age) {
    in_burst_ = !in_burst_;
    const double mean_ms = profile_.burst_ms * (in_burst_ ? 1 : (100 - percent) / percent);
    spell_ends_at_ += 1 + from_ms(mean_ms * 2 * random_.unit());
  }
  return in_burst_;
}

Micros LinkModel::delay() {
  double ms = profile_.round_trip_ms / 2 + profile_.jitter_ms * (2 * random_.unit() - 1);
  if (chance(profile_.reorder_percent)) ms += kHeldBackMs;
  return from_ms(std::max(ms, 0.0));
}

}  // namespace handfast
