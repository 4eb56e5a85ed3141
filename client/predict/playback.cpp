#include "client/predict/playback.hpp"

#include <algorithm>
#include <utility>

#include "common/net/pace.hpp"

namespace handfast {
namespace {

double beats_after(const TickInputs& inputs) {
  return static_cast<double>(tick_quarters(inputs)) / kQuartersPerBeat;
}

}  // namespace

Playback::Playback(Setup setup)
    : setup_{std::move(setup)}, ledger_{setup_.world, setup_.predicts} {}

Ledger::Verdict Playback::receive(Micros now, const Snapshot& snapshot, Events& fresh) {
  if (snapshot.epoch != setup_.epoch) return Ledger::Verdict::Stale;
  const Tick tick_before = confirmed().tick;
  const TickInputs inputs_before = ledger_.last_inputs();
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
  if (stand_in_) stand_in_->acknowledge(snapshot.tick, snapshot.tick);
  tick_ = std::max(tick_, snapshot.tick);
  count_beats(snapshot, tick_before, inputs_before);
  clock_.observe(now, confirmed_at_, snapshot.echo, snapshot.echo_age_ms);
  if (!ledger_.inputs().empty()) recent_.replace(tick_before, snapshot.tick, ledger_.events());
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
  Timing last = timing();
  for (; tick_ < furthest && last.due_at + last.length <= position; last = timing()) {
    run_tick(intents, fresh);
  }
  const double fraction = (position - last.due_at) / last.length;
  between_ = fraction >= 0 && fraction < 1 ? static_cast<float>(fraction) : 1;
  smoother_.glide(now - std::exchange(advanced_at_, now), previous(), current());
}

std::optional<InputMessage> Playback::message_due(Micros now) {
  if (!pacer_.take_turn(now, tick_)) return std::nullopt;
  return InputMessage{setup_.epoch, TickClock::stamp(now), ledger_.newest_baseline(), tick_,
                      own_ ? own_->unacknowledged() : InputChanges{}};
}

void Playback::set_standing_in(bool stands_in) {
  if (stands_in == is_standing_in()) return;
  if (stands_in) {
    stand_in_.emplace(ledger_.last_inputs().seats[other(setup_.seat)]);
  } else {
    stand_in_.reset();
  }
  if (predictor_) predictor_->set_stand_in(stand_in_ ? &stand_in_->changes() : nullptr);
}

// Nothing acknowledges these, so each is repeated until a later one is confirmed.
InputMessage Playback::stand_in_message() const {
  return {.epoch = setup_.epoch,
          .through = tick_,
          .changes = changes_after(stand_in_->changes(), kNever)};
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

// The count starts anywhere, since the clock learns the offset. Ticks that no snapshot has told of
// are taken to be as long as the one before them.
void Playback::count_beats(const Snapshot& snapshot, Tick tick_before,
                           const TickInputs& inputs_before) {
  const Ticks gap = snapshot.tick - tick_before;
  const auto known =
      std::span{snapshot.inputs}.last(std::min<std::size_t>(gap, snapshot.inputs.size()));
  confirmed_at_ += beats_after(inputs_before) * static_cast<double>(gap - known.size() + 1);
  for (const TickInputs& inputs : known.first(known.size() - 1)) {
    confirmed_at_ += beats_after(inputs);
  }
}

// Predicted ticks have predicted lengths, so our own change of speed is followed without a jolt.
Playback::Timing Playback::timing() const {
  Timing timing{confirmed_at_, beats_after(ledger_.last_inputs())};
  if (!predictor_) {
    timing.due_at += timing.length * (tick_ - confirmed().tick);
    return timing;
  }
  for (const TickInputs& inputs : predictor_->inputs()) {
    timing = {timing.due_at + timing.length, beats_after(inputs)};
  }
  return timing;
}

void Playback::correct(Events& fresh) {
  before_correction_ = current();
  events_.clear();
  predictor_->roll_back(events_);
  if (predictor_->is_overwhelmed()) return predictor_.reset();
  recent_.replace(confirmed().tick, current().tick, events_);
  filter_.pass(events_, fresh);
  if (current().tick != before_correction_.tick) return;  // the server had overtaken us

  const float moved = smoother_.absorb(*setup_.world, before_correction_, current());
  if (moved == 0) return;
  ++quality_.corrections;
  quality_.last_correction_tiles = moved;
}

void Playback::run_tick(const IntentSource& intents, Events& fresh) {
  ++tick_;
  const auto record = [&](OwnInputs& own, Seat seat) {
    if (own.record(tick_, intents(seat, current()))) pacer_.note_change();
  };
  record(*own_, setup_.seat);
  if (stand_in_) record(*stand_in_, other(setup_.seat));
  if (!predictor_) return;
  events_.clear();
  const TickInputs& inputs = predictor_->predict_next(events_);
  // From here on, the picture is that of the snapshots.
  if (predictor_->is_overwhelmed()) return predictor_.reset();
  recent_.replace(tick_ - 1, tick_, events_);
  filter_.pass(events_, fresh);
  if (setup_.observer != nullptr) setup_.observer->on_predicted(current(), inputs);
}

}  // namespace handfast
