#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/input.hpp"

// Inputs on the wire. They are the most frequent messages, so they are bare varints.

namespace handfast {

constexpr std::size_t kMaxInputChanges = 64;
constexpr Ticks kMaxConfirmedTicks = 120;

// From this tick on, this is the input.
struct InputChange {
  Tick tick = kNever;
  Input input;

  bool operator==(const InputChange&) const = default;
};

// By rising tick.
using InputChanges = std::vector<InputChange>;

// The last one at or before `tick`, or null.
const InputChange* change_in_force(const InputChanges& changes, Tick tick);
// As many of the newest as fit in a message.
InputChanges changes_after(const InputChanges& changes, Tick tick);

// From a client.
struct InputMessage {
  Epoch epoch = 0;
  std::uint16_t stamp = 0;  // its clock in milliseconds, for the server to echo
  Tick snapshot = kNever;   // the newest that it holds
  Tick through = kNever;    // the last tick that it has run
  InputChanges changes;     // all that the server has not acknowledged

  bool operator==(const InputMessage&) const = default;
};

// From the server: what it has applied, or means to apply, for the partner.
struct RelayMessage {
  Epoch epoch = 0;
  std::uint32_t revision = 0;  // a higher one replaces a lower
  InputChanges changes;

  bool operator==(const RelayMessage&) const = default;
};

Bytes encode_inputs(const InputMessage& message);
std::optional<InputMessage> decode_inputs(ByteView bytes);

Bytes encode_relay(const RelayMessage& message);
std::optional<RelayMessage> decode_relay(ByteView bytes);

// Consecutive ticks, as runs of equal ones. Decoding refuses more than `most` ticks.
Bytes encode_input_runs(std::span<const TickInputs> ticks);
std::optional<std::vector<TickInputs>> decode_input_runs(ByteView bytes, Ticks most);

}  // namespace handfast
