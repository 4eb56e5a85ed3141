#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/level/pack.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/events.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/input.hpp"

// The two kinds of record in schemas/replay.fbs. Neither knows what any fact means.

namespace handfast::replay {

// One second: the most that a seek must decode, and that a crash can lose.
constexpr std::size_t kMaxChapterFrames = kTicksPerSecond;

// The state after one tick.
struct Frame {
  Tick tick = kNever;
  Facts facts;
  std::optional<TickInputs> inputs;  // what led here from the tick before, if that is known
  Events events;

  bool operator==(const Frame&) const = default;
};

// Both are framed, ready to append. A chapter's ticks must be consecutive.
Bytes write_stage(const Pack& pack);
Bytes write_chapter(std::span<const Frame> frames, Epoch epoch = 0);

struct Outline {
  bool is_stage = false;
  // Of a chapter.
  std::size_t frames = 0;
  Epoch epoch = 0;
};

// Distrusts the record. The two below take only one that this has passed.
[[nodiscard]] Result<Outline> outline_of(ByteView record);
Pack read_stage(ByteView record);
// Checks each frame against its hash.
[[nodiscard]] Result<std::vector<Frame>> read_chapter(ByteView record);

}  // namespace handfast::replay
