#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "client/predict/ledger.hpp"
#include "common/net/input_codec.hpp"
#include "common/sim/effort.hpp"

namespace handfast {

// Runs the whole room ahead of the ledger, on our inputs and the best guess at the partner's.
class Predictor {
 public:
  // `ledger` and `own` must outlive it. The ledger must have a state.
  Predictor(std::shared_ptr<const World> world, Seat seat, const Ledger& ledger,
            const InputChanges& own);

  // Call it after each snapshot that the ledger accepts.
  void rebase(Ledger::Verdict verdict);
  void hint(RelayMessage relay);
  // While this is not null, it is what we play on the other seat.
  void set_stand_in(const InputChanges* inputs) { stand_in_ = inputs; }

  // Whether something has been learnt that the predicted ticks did not use.
  [[nodiscard]] bool is_outdated() const;
  // Both append what happened to `events`.
  void roll_back(Events& events);
  const TickInputs& predict_next(Events& events);

  // Whether the room has proved too much work to predict. If so, it is of no further use.
  [[nodiscard]] bool is_overwhelmed() const { return is_overwhelmed_; }

  [[nodiscard]] const State& previous() const { return previous_; }
  [[nodiscard]] const State& current() const { return current_; }
  // Of each tick after the ledger's.
  [[nodiscard]] std::span<const TickInputs> inputs() const { return used_; }

 private:
  [[nodiscard]] TickInputs best_guess(Tick tick) const;
  void run(const TickInputs& inputs, Events& events);

  std::shared_ptr<const World> world_;
  Seat seat_;
  const Ledger& ledger_;
  const InputChanges& own_;
  const InputChanges* stand_in_ = nullptr;
  RelayMessage hints_;
  Tick base_;                     // the ledger's tick
  std::vector<TickInputs> used_;  // for each tick after it
  bool is_off_base_ = false;      // the predicted ticks did not pass through the ledger's state
  State previous_;
  State current_;
  Effort effort_{Effort::kForOneFrame};  // since the last snapshot or rollback
  bool is_overwhelmed_ = false;
};

}  // namespace handfast
