#pragma once

#include <cstddef>
#include <memory>

#include "client/predict/ledger.hpp"
#include "common/sim/fact_sheet.hpp"

namespace handfast {

// A room in a generated chain of streets, long after the runners have been through them all: in
// each, a global crate has been pushed onto a plate, a global lever pulled and a flag raised. The
// runners now pace up and down the first street, and no street wakes or sleeps.
class LongCity {
 public:
  explicit LongCity(std::size_t streets);

  // Each of these runs one interval between snapshots.
  // The server's part: its ticks, and a snapshot against the one before.
  const Snapshot& serve();
  // A client's, given that snapshot: it checks it, and predicts as far again.
  [[nodiscard]] Ledger::Verdict receive();

  [[nodiscard]] const std::shared_ptr<const World>& world() const { return world_; }
  [[nodiscard]] const State& state() const { return state_; }

 private:
  std::shared_ptr<const World> world_;
  State state_;
  TickInputs inputs_;
  Events events_;
  FactLister lister_;
  FactSheet baseline_;
  Snapshot snapshot_;
  Ledger ledger_;
  State predicted_;
  State previous_;
};

}  // namespace handfast
