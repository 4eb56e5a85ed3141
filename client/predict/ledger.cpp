#include "client/predict/ledger.hpp"

#include <algorithm>

#include "common/net/sheet_delta.hpp"
#include "common/sim/step.hpp"

namespace handfast {

Ledger::Verdict Ledger::enter(const Snapshot& snapshot) {
  if (snapshot.tick <= state_.tick) return Verdict::Stale;
  if (snapshot.baseline != kNever) {
    const auto baseline = std::ranges::find(baselines_, snapshot.baseline, &Baseline::tick);
    if (baseline == baselines_.end()) return Verdict::Stale;
    baselines_.erase(baselines_.begin(), baseline);
  }
  const FactSheet nothing;
  auto facts = apply_sheet_delta(snapshot.baseline != kNever ? baselines_.front().facts : nothing,
                                 snapshot.delta);
  if (!facts) return Verdict::Senseless;
  if (facts->hash() != snapshot.hash) {
    baselines_.clear();
    return Verdict::WrongHash;
  }

  const Verdict verdict = adopt(snapshot, *facts);
  if (verdict == Verdict::Senseless) return verdict;
  // The oldest stays: the server builds on it for as long as our acknowledgements are lost.
  if (baselines_.size() == kMaxBaselines) baselines_.erase(baselines_.begin() + 1);
  baselines_.push_back({snapshot.tick, std::move(*facts)});
  return verdict;
}

Ledger::Verdict Ledger::adopt(const Snapshot& snapshot, const FactSheet& facts) {
  const Ticks gap = snapshot.tick - state_.tick;
  bool can_rerun = reruns_ && state_.tick != kNever && gap <= snapshot.inputs.size();
  inputs_.assign(snapshot.inputs.end() - (can_rerun ? gap : 0), snapshot.inputs.end());
  events_.clear();
  if (can_rerun) {
    rerun_ = state_;
    Effort effort{Effort::kForOneFrame};
    can_rerun = reruns_ = std::ranges::all_of(inputs_, [&](const TickInputs& inputs) {
      return step(*world_, rerun_, inputs, events_, effort);
    });
  }
  if (!can_rerun) {
    inputs_.clear();
    events_.clear();
  }

  const bool matches = can_rerun && lister_.list(rerun_).says_the_same_as(facts);
  if (matches) {
    std::swap(state_, rerun_);
  } else {
    auto rebuilt = state_from(*world_, snapshot.tick, facts.whole());
    if (!rebuilt) return Verdict::Senseless;
    state_ = std::move(*rebuilt);
  }
  last_inputs_ = snapshot.inputs.back();
  return matches || !can_rerun ? Verdict::Agreed : Verdict::Diverged;
}

}  // namespace handfast
