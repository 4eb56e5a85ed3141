#include "common/net/snapshot.hpp"

#include <algorithm>
#include <utility>

#include "common/net/flat.hpp"
#include "common/net/input_codec.hpp"
#include "schemas/protocol_generated.h"

namespace handfast {

Bytes encode_snapshot(const Snapshot& snapshot) {
  // The builder's own first guess is large enough to make malloc tidy its heap each time.
  constexpr std::size_t kUsualOtherBytes = 160;
  flatbuffers::FlatBufferBuilder builder{snapshot.delta.size() + kUsualOtherBytes};
  const auto delta = add_bytes(builder, snapshot.delta);
  const auto inputs = add_bytes(builder, encode_input_runs(snapshot.inputs));
  return finish(builder, wire::CreateSnapshot(builder, snapshot.tick, snapshot.baseline,
                                              snapshot.hash, delta, inputs, snapshot.heard,
                                              snapshot.echo, snapshot.echo_age_ms, snapshot.epoch));
}

std::optional<Snapshot> decode_snapshot(const Bytes& message) {
  const auto* table = verified_root<wire::Snapshot>(message);
  if (table == nullptr || table->tick() > kLastTick || table->baseline() >= table->tick()) {
    return std::nullopt;
  }
  auto inputs =
      decode_input_runs(view_of(table->inputs()), std::min(kMaxConfirmedTicks, table->tick()));
  if (!inputs || inputs->empty()) return std::nullopt;
  const ByteView delta = view_of(table->delta());
  return Snapshot{.epoch = table->epoch(),
                  .tick = table->tick(),
                  .baseline = table->baseline(),
                  .hash = table->hash(),
                  .delta = Bytes(delta.begin(), delta.end()),
                  .inputs = std::move(*inputs),
                  .heard = table->heard(),
                  .echo = table->echo(),
                  .echo_age_ms = table->echo_age()};
}

}  // namespace handfast
