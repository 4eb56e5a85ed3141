#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/level/pack.hpp"
#include "common/net/chat.hpp"
#include "common/net/credentials.hpp"
#include "common/net/directory.hpp"
#include "common/net/invite.hpp"
#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/input.hpp"
#include "common/sim/runner.hpp"

// The messages of the control channel. schemas/protocol.fbs describes each.

namespace handfast {

constexpr std::size_t kMaxWantedBlobs = 256;
constexpr std::size_t kMaxTextBytes = 300;

enum class Goal : std::uint8_t { Room, Directory, Partner };

struct Join {
  std::string room;
  Key token{};
  std::optional<Seat> seat;
  std::string checkpoint;
  bool unsaved = false;
  std::string name;
  std::optional<Role> role;
  bool is_fleeting = false;
  Goal goal = Goal::Room;
  std::string world;
  std::optional<RoomSecret> secret;
  std::optional<Key> password;
  std::optional<KeyProof> proof;

  bool operator==(const Join&) const = default;
};

// Where a room's progress comes from, for a player who keeps a copy of it.
struct SaveLineage {
  std::uint32_t number = 0;
  BlobHash origin{};
  std::int64_t saved_at = 0;

  bool operator==(const SaveLineage&) const = default;
};

struct Welcome {
  Seat seat = 0;
  Epoch epoch = 0;
  BlobHash manifest_hash{};
  std::uint32_t manifest_size = 0;
  std::string room;
  SaveLineage lineage;
  bool takes_offers = false;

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
  NeedsPassword,
  WrongPassword,
  WrongSecret,
  Kicked,
  Banned,
  Draining,
  TooManyConnections,
  TooManyAttempts,
  TooManyPackets,
  TooManySaves,
};

// As the schema spells it, such as "RoomFull".
std::string_view name_of(Reason reason);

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

struct Offer {
  static constexpr std::size_t kPartBytes = 4096;

  std::uint32_t lineage = 0;
  std::uint32_t size = 0;
  std::uint32_t offset = 0;
  Bytes bytes;

  bool operator==(const Offer&) const = default;
};

struct Declined {
  std::string text;

  bool operator==(const Declined&) const = default;
};

// Once decoded, every name and text is within its limit and printable, but for those of a Join.
using Control = std::variant<Join, Welcome, Refusal, Want, Chunk, Leave, ChatLine, RoomInfo,
                             Directory, Offer, Declined>;

Bytes encode_control(const Control& control);
// It takes Bytes rather than a view, since FlatBuffers reads in place and needs them aligned.
std::optional<Control> decode_control(const Bytes& message);

}  // namespace handfast
