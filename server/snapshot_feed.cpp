#include "server/snapshot_feed.hpp"

#include <algorithm>
#include <utility>

#include "common/net/sheet_delta.hpp"

namespace handfast {

void SnapshotFeed::acknowledge(Tick tick) {
  if (tick == kNever) baseline_.reset();
  const auto frame = std::ranges::find(sent_, tick, &Keyframe::tick);
  if (frame == sent_.end()) return;
  baseline_ = *frame;
  sent_.erase(sent_.begin(), frame + 1);
  if (tick == awaited_) awaited_ = kNever;
}

Snapshot SnapshotFeed::next(std::shared_ptr<const Keyframe> frame) {
  Snapshot snapshot{.tick = frame->tick, .baseline = acknowledged(), .hash = frame->hash};
  constexpr std::size_t kUsualDeltaBytes = 256;
  snapshot.delta.reserve(kUsualDeltaBytes);
  const FactSheet nothing;
  write_sheet_delta(baseline_ ? baseline_->facts : nothing, frame->facts, snapshot.delta);
  if (sent_.size() == kMaxUnacknowledged) sent_.erase(sent_.begin());
  sent_.push_back(std::move(frame));
  return snapshot;
}

}  // namespace handfast
