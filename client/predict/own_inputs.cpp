#include "client/predict/own_inputs.hpp"

#include <algorithm>

namespace handfast {

bool OwnInputs::record(Tick tick, const Intent& intent) {
  const Input input = next_input(changes_.back().input, intent);
  // The first is always sent, since the server may have moved on from `before`.
  if (input == changes_.back().input && changes_.back().tick != kNever) return false;
  changes_.push_back({tick, input});
  return true;
}

void OwnInputs::acknowledge(Tick heard, Tick confirmed) {
  heard_ = heard;
  while (changes_.size() > 1 && changes_[1].tick <= confirmed &&
         (changes_[1].tick <= heard || changes_.size() > kMaxInputChanges)) {
    changes_.erase(changes_.begin());
  }
}

InputChanges OwnInputs::unacknowledged() const { return changes_after(changes_, heard_); }

}  // namespace handfast
