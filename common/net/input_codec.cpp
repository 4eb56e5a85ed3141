#include "common/net/input_codec.hpp"

#include <algorithm>

#include "common/net/varint.hpp"

namespace handfast {
namespace {

// Holds nearly every message, so that it need not grow.
Bytes empty_message() {
  constexpr std::size_t kUsualBytes = 56;
  Bytes out;
  out.reserve(kUsualBytes);
  return out;
}

// Few bits change at a time, and the low ones most often.
void put_input(Bytes& out, Input input, Input before) {
  put_varint(out, pack_input(input) ^ pack_input(before));
}

std::optional<Input> take_input(VarintReader& reader, Input before) {
  return unpack_input(reader.take<std::uint64_t>() ^ pack_input(before));
}

void put_changes(Bytes& out, const InputChanges& changes) {
  InputChange before;
  for (const InputChange& change : changes) {
    put_varint(out, change.tick - before.tick);
    put_input(out, change.input, before.input);
    before = change;
  }
}

// Reads to the end of the message.
bool take_changes(VarintReader& reader, Tick last, InputChanges& changes) {
  InputChange change;
  while (reader.has_more()) {
    const Ticks step = reader.take(last - change.tick);
    const auto input = take_input(reader, change.input);
    if (step == 0 || !input || changes.size() == kMaxInputChanges) return false;
    change = {change.tick + step, *input};
    changes.push_back(change);
  }
  return reader.ok();
}

}  // namespace

const InputChange* change_in_force(const InputChanges& changes, Tick tick) {
  const auto later = std::ranges::upper_bound(changes, tick, {}, &InputChange::tick);
  return later == changes.begin() ? nullptr : &*(later - 1);
}

InputChanges changes_after(const InputChanges& changes, Tick tick) {
  const auto later = std::ranges::upper_bound(changes, tick, {}, &InputChange::tick);
  const auto count = std::min<std::ptrdiff_t>(changes.end() - later, kMaxInputChanges);
  return {changes.end() - count, changes.end()};
}

Bytes encode_inputs(const InputMessage& message) {
  Bytes out = empty_message();
  put_varint(out, message.epoch);
  put_varint(out, message.stamp);
  put_varint(out, message.snapshot);
  put_varint(out, message.through);
  put_changes(out, message.changes);
  return out;
}

std::optional<InputMessage> decode_inputs(ByteView bytes) {
  VarintReader reader{bytes};
  InputMessage message{reader.take<Epoch>(), reader.take<std::uint16_t>(), reader.take(kLastTick),
                       reader.take(kLastTick)};
  if (!take_changes(reader, message.through, message.changes)) return std::nullopt;
  return message;
}

Bytes encode_relay(const RelayMessage& message) {
  Bytes out = empty_message();
  put_varint(out, message.epoch);
  put_varint(out, message.revision);
  put_changes(out, message.changes);
  return out;
}

std::optional<RelayMessage> decode_relay(ByteView bytes) {
  VarintReader reader{bytes};
  RelayMessage message{reader.take<Epoch>(), reader.take()};
  if (!take_changes(reader, kLastTick, message.changes)) return std::nullopt;
  return message;
}

Bytes encode_input_runs(std::span<const TickInputs> ticks) {
  Bytes out = empty_message();
  TickInputs before;
  for (auto run = ticks.begin(); run != ticks.end();) {
    const auto end =
        std::find_if(run, ticks.end(), [&](const TickInputs& next) { return next != *run; });
    put_varint(out, static_cast<std::uint64_t>(end - run));
    for (Seat seat = 0; seat < kSeats; ++seat) {
      put_input(out, run->seats[seat], before.seats[seat]);
      put_varint(out, static_cast<std::uint8_t>(run->presence[seat]));
    }
    before = *run;
    run = end;
  }
  return out;
}

std::optional<std::vector<TickInputs>> decode_input_runs(ByteView bytes, Ticks most) {
  std::vector<TickInputs> ticks;
  TickInputs run;
  VarintReader reader{bytes};
  while (reader.has_more()) {
    const Ticks length = reader.take(most - ticks.size());
    if (length == 0) return std::nullopt;
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const auto input = take_input(reader, run.seats[seat]);
      if (!input) return std::nullopt;
      run.seats[seat] = *input;
      run.presence[seat] =
          static_cast<Presence>(reader.take(static_cast<unsigned>(Presence::Away)));
    }
    ticks.insert(ticks.end(), length, run);
  }
  if (!reader.ok()) return std::nullopt;
  return ticks;
}

}  // namespace handfast
