#include "client/predict/playback.hpp"

#include <algorithm>
#include <utility>

namespace handfast {
namespace {

// Half a tick short, so that frames of one tick each do not just miss it.
constexpr Micros kLongestQuiet = (2 * kInputInterval - 1) * kMicrosPerSecond / kTicksPerSecond / 2;

}  // namespace

Playback::Playback(Setup setup)
    : setup_{std::move(setup)}, ledger_{setup_.world, setup_.predicts} {}

Ledger::Verdict Playback::receive(Micros now, const Snapshot& snapshot, Events& fresh) {
  if (snapshot.epoch != setup_.epoch) return Ledger::Verdict::Stale;
  const Ledger::Verdict verdict = ledger_.enter(snapshot);
  if (verdict != Ledger::Verdict::Agreed && verdict != Ledger::Verdict::Diverged) return verdict;

  if (!own_) {
    own_.emplace(ledger_.last_inputs().seats[setup_.seat]);
    if (setup_.predicts) predictor_.emplace(setup_.world, setup_.seat, ledger_, own_->changes());
    advanced_at_ = now;
  } else if (predictor_) {
    predictor_->rebase(verdict);
  }
  own_->acknowledge(snapshot.heard, snapshot.tick);
  tick_ = std::max(tick_, snapshot.tick);
  clock_.observe(now, snapshot.tick, snapshot.echo, snapshot.echo_age_ms);
  filter_.pass(ledger_.events(), fresh);
  filter_.forget_before(snapshot.tick);
  if (setup_.observer != nullptr) {
    setup_.observer->on_confirmed(ledger_.state(), ledger_.inputs(), ledger_.events());
  }
  return verdict;
}

void Playback::receive(RelayMessage relay) {
  if (predictor_ && relay.epoch == setup_.epoch) predictor_->hint(std::move(relay));
}

void Playback::advance(Micros now, const IntentSource& intents, Events& fresh) {
  if (!has_picture()) return;
  if (predictor_ && predictor_->is_outdated()) correct(fresh);
  const double position = clock_.advance(now);
  const Tick furthest = std::min(confirmed().tick + kMaxLead, kLastTick);
  while (tick_ < furthest && tick_ + 1 <= position) run_tick(intents, fresh);
  const double fraction = position - tick_;
  between_ = fraction >= 0 && fraction < 1 ? static_cast<float>(fraction) : 1;
  smoother_.glide(now - std::exchange(advanced_at_, now), previous(), current());
}

std::optional<InputMessage> Playback::message_due(Micros now) {
  const bool is_news = sends_left_ > 0 && tick_ != sent_through_;
  if (!is_news && sent_at_ && now - *sent_at_ < kLongestQuiet) return std::nullopt;
  if (is_news) --sends_left_;
  sent_at_ = now;
  sent_through_ = tick_;
  return InputMessage{setup_.epoch, TickClock::stamp(now), ledger_.newest_baseline(), tick_,
                      own_ ? own_->unacknowledged() : InputChanges{}};
}

const State& Playback::previous() const {
  return predictor_ ? predictor_->previous() : confirmed();
}

const State& Playback::current() const { return predictor_ ? predictor_->current() : confirmed(); }

LinkQuality Playback::quality() const {
  LinkQuality quality = quality_;
  quality.round_trip_ms = clock_.round_trip_ms();
  quality.jitter_ms = clock_.jitter_ms();
  quality.margin_ticks = clock_.margin_ticks();
  return quality;
}

void Playback::correct(Events& fresh) {
  before_correction_ = current();
  events_.clear();
  predictor_->roll_back(events_);
  filter_.pass(events_, fresh);
  if (current().tick != before_correction_.tick) return;  // the server had overtaken us

  const float moved = smoother_.absorb(*setup_.world, before_correction_, current());
  if (moved == 0) return;
  ++quality_.corrections;
  quality_.last_correction_tiles = moved;
}

void Playback::run_tick(const IntentSource& intents, Events& fresh) {
  ++tick_;
  if (own_->record(tick_, intents(setup_.seat, current()))) sends_left_ = 1 + kInputRepeats;
  if (!predictor_) return;
  events_.clear();
  const TickInputs& inputs = predictor_->predict_next(events_);
  filter_.pass(events_, fresh);
  if (setup_.observer != nullptr) setup_.observer->on_predicted(current(), inputs);
}

}  // namespace handfast
