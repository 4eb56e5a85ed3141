#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/input.hpp"

namespace handfast {

// schemas/protocol.fbs describes each field.
struct Snapshot {
  Epoch epoch = 0;
  Tick tick = kNever;
  Tick baseline = kNever;
  std::uint64_t hash = 0;
  Bytes delta;
  std::vector<TickInputs> inputs;  // at least one; the last is that of `tick`
  Tick heard = kNever;
  std::uint16_t echo = 0;
  std::int16_t echo_age_ms = 0;

  bool operator==(const Snapshot&) const = default;
};

Bytes encode_snapshot(const Snapshot& snapshot);
// It takes Bytes rather than a view, since FlatBuffers reads in place and needs them aligned.
std::optional<Snapshot> decode_snapshot(const Bytes& message);

}  // namespace handfast
