#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "common/net/snapshot.hpp"
#include "common/sim/fact_sheet.hpp"

namespace handfast {

// A room's state on one tick, shared by the feeds that have sent it.
struct Keyframe {
  Tick tick = kNever;
  FactSheet facts;
  std::uint64_t hash = 0;
};

// Remembers what one client holds, so that it is sent only what has changed since.
class SnapshotFeed {
 public:
  static constexpr std::size_t kMaxUnacknowledged = 20;

  // kNever asks for a whole state.
  void acknowledge(Tick tick);
  [[nodiscard]] Tick acknowledged() const { return baseline_ ? baseline_->tick : kNever; }

  // Fills in the tick, the baseline, the hash and the delta.
  Snapshot next(std::shared_ptr<const Keyframe> frame);

  // The last one went reliably. Sending more before it has arrived would only build a queue.
  void hold_until_acknowledged() { awaited_ = sent_.back()->tick; }
  [[nodiscard]] bool is_held() const { return awaited_ != kNever; }

 private:
  std::shared_ptr<const Keyframe> baseline_;
  std::vector<std::shared_ptr<const Keyframe>> sent_;
  Tick awaited_ = kNever;
};

}  // namespace handfast
