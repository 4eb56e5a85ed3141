#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/time.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/protocol.hpp"
#include "common/os/interfaces.hpp"

// How games on a LAN are found, apart from clocks and sockets, which are in lan.hpp.
// docs/invites.md has the format.

namespace handfast {

// Not the game's own, so that games on any port are found, and one that a router forwards to the
// internet tells nobody of itself.
constexpr std::uint16_t kDiscoveryPort = 27613;
// A query is padded to this. No reply is longer, so a forged sender gains nothing.
constexpr std::size_t kQueryBytes = 160;

// What a server tells anyone on its networks.
struct LanGame {
  std::string name;         // cut to 48 bytes
  std::string world;        // likewise
  std::string fingerprint;  // of its identity
  Endpoint listening;
  std::uint16_t players = 0;
  std::uint16_t seats = 0;
  bool needs_invite = false;
  bool needs_password = false;
  std::uint16_t protocol = kProtocolVersion;

  bool operator==(const LanGame&) const = default;
};

// Decides which queries get a reply.
class Responder {
 public:
  static constexpr int kRepliesPerSecond = 100;
  static constexpr int kRepliesPerSecondToOne = 8;

  // Only a sender on one of the networks that the game listens on is answered.
  std::optional<Bytes> answer(ByteView query, Endpoint from, const LanGame& game,
                              const std::vector<os::Interface>& interfaces, Micros now);

 private:
  Micros second_ends_at_ = 0;
  int replies_ = 0;
  std::map<IpAddress, int> replies_to_;
};

// Gathers the replies: each game once, however many ways lead to it.
class Sightings {
 public:
  static constexpr std::size_t kMostGames = 32;
  static constexpr Micros kForgetAfter = 3'500'000;

  struct Sighting {
    LanGame game;
    std::map<Endpoint, Micros> heard_at;  // by where to reach it

    [[nodiscard]] std::vector<HostAndPort> addresses() const;
  };

  Sightings();

  [[nodiscard]] Bytes query() const;
  void hear(ByteView reply, IpAddress from, Micros now);
  void forget_silent(Micros now);
  // In the order that they were found, so that a list on screen holds still.
  [[nodiscard]] const std::vector<Sighting>& games() const { return games_; }

 private:
  std::uint64_t nonce_;
  std::vector<Sighting> games_;
};

// The broadcast address of each network that `own` is on, once. kAnyAddress is on them all.
std::vector<IpAddress> broadcast_addresses(IpAddress own,
                                           const std::vector<os::Interface>& interfaces);

}  // namespace handfast
