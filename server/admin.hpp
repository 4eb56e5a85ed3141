#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/time.hpp"
#include "common/net/control.hpp"
#include "common/net/endpoint.hpp"

// What a Server tells whoever runs it. None of it is secret.

namespace handfast {

struct PlayerListing {
  Seat seat = 0;
  std::string name;
  std::string key;  // its fingerprint; empty for a seat held since before a restart
  IpAddress address = kAnyAddress;
  bool is_connected = false;  // otherwise the seat is held
};

struct RoomListing {
  std::string name;
  std::string world;
  std::string place;  // the street of its checkpoint
  bool is_private = false;
  Tick tick = 0;
  std::vector<PlayerListing> players;
};

struct Ban {
  std::string key;  // its fingerprint
  std::optional<IpAddress> address;
  std::string name;  // what the player was called
  std::string reason;
};

// Since the server opened.
struct ServerCounts {
  std::uint64_t malformed = 0;  // packets
  std::uint64_t over_rate = 0;  // packets
  std::uint64_t refusals = 0;
  std::uint64_t room_ticks = 0;
  std::uint64_t skipped_ticks = 0;  // given up after a stall
  std::uint64_t reloads = 0;
  std::uint64_t beats = 0;        // sixtieths of a second in which any room ran
  std::uint64_t overruns = 0;     // beats that began over a beat after they were needed
  std::uint64_t turned_away = 0;  // connections dropped without a word, far over a limit
  std::uint64_t bytes_in = 0;     // in whole IP packets
  std::uint64_t bytes_out = 0;
  std::uint64_t saves_written = 0;
  std::uint64_t saves_failed = 0;
  std::uint64_t saves_expired = 0;
  std::map<Reason, std::uint64_t> refusals_by_reason;  // less those of another protocol version

  bool operator==(const ServerCounts&) const = default;
};

// At this moment.
struct ServerLoad {
  std::size_t rooms = 0;  // played or held
  std::size_t playing_rooms = 0;
  std::size_t players = 0;
  std::size_t connections = 0;
  std::size_t saved_rooms = 0;
  double loss = 0;  // of the players' recent inputs, from 0 to 1
};

}  // namespace handfast
