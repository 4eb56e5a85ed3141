#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "common/level/world.hpp"
#include "common/net/snapshot.hpp"
#include "common/sim/fact_sheet.hpp"

namespace handfast {

// Rebuilds the server's states from its snapshots, and checks them against our own rules.
class Ledger {
 public:
  static constexpr std::size_t kMaxBaselines = 32;

  enum class Verdict : std::uint8_t {
    // state() is now the snapshot's.
    Agreed,
    Diverged,  // rerunning the confirmed inputs gave another state
    // state() is as it was.
    Stale,  // old, or built on a baseline that we no longer hold
    WrongHash,
    Senseless,
  };

  Ledger(std::shared_ptr<const World> world, bool reruns)
      : world_{std::move(world)}, reruns_{reruns} {}

  [[nodiscard]] Verdict enter(const Snapshot& snapshot);

  // Its tick is kNever until a snapshot has been accepted.
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const TickInputs& last_inputs() const { return last_inputs_; }
  // Of each tick since the state before. Both are empty if the snapshot did not reach that far.
  [[nodiscard]] std::span<const TickInputs> inputs() const { return inputs_; }
  [[nodiscard]] std::span<const Event> events() const { return events_; }

  // What to acknowledge. kNever asks the server for a whole state.
  [[nodiscard]] Tick newest_baseline() const {
    return baselines_.empty() ? kNever : baselines_.back().tick;
  }

 private:
  struct Baseline {
    Tick tick = kNever;
    FactSheet facts;
  };

  Verdict adopt(const Snapshot& snapshot, const FactSheet& facts);

  std::shared_ptr<const World> world_;
  bool reruns_;
  std::deque<Baseline> baselines_;
  State state_;
  TickInputs last_inputs_;
  std::vector<TickInputs> inputs_;
  Events events_;
  State rerun_;
  FactLister lister_;
};

}  // namespace handfast
