#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/level/pack.hpp"
#include "common/net/chat.hpp"
#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/input.hpp"
#include "common/sim/runner.hpp"

// The messages of the control channel. schemas/protocol.fbs describes each.

namespace handfast {

constexpr std::size_t kMaxWantedBlobs = 256;
constexpr std::size_t kMaxTextBytes = 300;

struct Join {
  std::string room;
  Key token{};
  std::optional<Seat> seat;
  std::string checkpoint;
  bool unsaved = false;
  std::string name;
  std::optional<Role> role;
  bool is_fleeting = false;

  bool operator==(const Join&) const = default;
};

struct Welcome {
  Seat seat = 0;
  Epoch epoch = 0;
  BlobHash manifest_hash{};
  std::uint32_t manifest_size = 0;

  bool operator==(const Welcome&) const = default;
};

// A newer server may give others.
enum class Reason : std::uint8_t {
  BadRequest,
  RoomFull,
  SeatTaken,
  ServerFull,
  TooManySeats,
  Replaced,
  ShuttingDown,
  SaveUnavailable,
};

struct Refusal {
  Reason reason{};
  std::string text;

  bool operator==(const Refusal&) const = default;
};

struct Want {
  std::vector<BlobHash> hashes;
  Epoch epoch = 0;

  bool operator==(const Want&) const = default;
};

struct Chunk {
  Bytes bytes;

  bool operator==(const Chunk&) const = default;
};

struct Leave {
  bool operator==(const Leave&) const = default;
};

struct RoomInfo {
  struct Occupant {
    std::string name;
    bool is_connected = false;

    bool operator==(const Occupant&) const = default;
  };

  std::array<Occupant, kSeats> seats;
  std::string save_trouble;

  bool operator==(const RoomInfo&) const = default;
};

// Once decoded, every name and text is within its limit and printable, but for those of a Join.
using Control = std::variant<Join, Welcome, Refusal, Want, Chunk, Leave, ChatLine, RoomInfo>;

Bytes encode_control(const Control& control);
// It takes Bytes rather than a view, since FlatBuffers reads in place and needs them aligned.
std::optional<Control> decode_control(const Bytes& message);

}  // namespace handfast
