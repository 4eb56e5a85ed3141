#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/base/time.hpp"

// The numbers that both ends agree on. docs/protocol.md explains them.

namespace handfast {

constexpr std::uint16_t kProtocolVersion = 1;

// The channel says what a message is, and whether ENet resends it.
enum class Channel : std::uint8_t {
  Control,  // reliable
  Inputs,
  Snapshots,
  BigSnapshots,  // reliable
};
constexpr std::size_t kChannelCount = 4;
// From a client, inputs for the other seat go where its snapshots come.
constexpr Channel kStandInChannel = Channel::Snapshots;

// Small enough for tunnels and phone networks.
constexpr std::size_t kMtu = 1200;
// The longest message that fits in one datagram once it is sealed.
constexpr std::size_t kMaxUnreliableBytes = 1100;
constexpr std::size_t kMaxClientPacketBytes = std::size_t{8} << 10U;
constexpr std::size_t kMaxServerPacketBytes = std::size_t{1} << 20U;

// A state's fields hold ticks as signed numbers. This leaves room to predict past any snapshot.
constexpr Tick kLastTick = std::numeric_limits<std::int32_t>::max() - 1024;

constexpr Ticks kSnapshotInterval = 6;
// A change of input is sent at once, and again on this many ticks.
constexpr Ticks kInputRepeats = 2;
constexpr Ticks kInputInterval = 6;
// How far past its last snapshot a client may run.
constexpr Ticks kMaxLead = 90;

constexpr Micros kSeatHold = 600 * kMicrosPerSecond;

// Counts the worlds that a room has had. Messages about an earlier one are dropped.
using Epoch = std::uint8_t;

constexpr std::string_view kDefaultRoom = "main";
constexpr std::size_t kMaxRoomNameBytes = 64;

// Drops spaces at the ends and makes ASCII letters lower case. Refuses what is not printable UTF-8.
[[nodiscard]] Result<std::string> normal_room_name(std::string_view typed);

}  // namespace handfast
