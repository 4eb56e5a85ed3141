#include "client/predict/predictor.hpp"

#include <algorithm>
#include <utility>

#include "common/sim/step.hpp"

namespace handfast {

Predictor::Predictor(std::shared_ptr<const World> world, Seat seat, const Ledger& ledger,
                     const InputChanges& own)
    : world_{std::move(world)},
      seat_{seat},
      ledger_{ledger},
      own_{own},
      base_{ledger.state().tick},
      previous_{ledger.state()},
      current_{ledger.state()} {}

void Predictor::rebase(Ledger::Verdict verdict) {
  const Ticks gap = ledger_.state().tick - base_;
  const auto settled = std::span{used_}.first(std::min<std::size_t>(gap, used_.size()));
  const bool guessed_right = verdict == Ledger::Verdict::Agreed && settled.size() == gap &&
                             std::ranges::equal(settled, ledger_.inputs());
  is_off_base_ = is_off_base_ || !guessed_right;
  used_.erase(used_.begin(), used_.begin() + std::ssize(settled));
  base_ += gap;
  effort_ = Effort{Effort::kForOneFrame};
}

void Predictor::hint(RelayMessage relay) {
  if (relay.revision > hints_.revision) hints_ = std::move(relay);
}

bool Predictor::is_outdated() const {
  Tick tick = base_;
  return is_off_base_ || std::ranges::any_of(used_, [&](const TickInputs& inputs) {
           return inputs != best_guess(++tick);
         });
}

void Predictor::roll_back(Events& events) {
  is_off_base_ = false;
  effort_ = Effort{Effort::kForOneFrame};
  current_ = ledger_.state();
  if (used_.empty()) previous_ = current_;
  for (TickInputs& inputs : used_) {
    if (&inputs == &used_.back()) previous_ = current_;
    inputs = best_guess(current_.tick + 1);
    run(inputs, events);
  }
}

const TickInputs& Predictor::predict_next(Events& events) {
  used_.push_back(best_guess(current_.tick + 1));
  previous_ = current_;
  run(used_.back(), events);
  return used_.back();
}

void Predictor::run(const TickInputs& inputs, Events& events) {
  is_overwhelmed_ = is_overwhelmed_ || !step(*world_, current_, inputs, events, effort_);
}

TickInputs Predictor::best_guess(Tick tick) const {
  TickInputs inputs = ledger_.last_inputs();
  inputs.presence[seat_] = Presence::Here;
  if (const InputChange* own = change_in_force(own_, tick)) inputs.seats[seat_] = own->input;
  if (stand_in_ != nullptr) inputs.presence[other(seat_)] = Presence::Away;
  const InputChange* hint =
      change_in_force(stand_in_ != nullptr ? *stand_in_ : hints_.changes, tick);
  if (hint != nullptr && hint->tick > base_) inputs.seats[other(seat_)] = hint->input;
  return inputs;
}

}  // namespace handfast
