#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/level/world.hpp"
#include "common/net/chat.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/invite.hpp"
#include "common/saves/save_store.hpp"
#include "server/log.hpp"
#include "server/room_options.hpp"

namespace handfast {

// ENet has 4095 slots, and some must stay free to tell a latecomer why they are refused.
constexpr std::size_t kMostRooms = 2000;

// Their secrets' hashes must fit in a file of records.
constexpr std::size_t kMostSavedRooms = 20'000;
// A Want, and a part of an offered save, must fit.
constexpr std::size_t kLeastPacketBytes = 5000;
constexpr std::size_t kMostOfferedSaveBytes = std::size_t{64} << 20U;
// A player sends up to 120.
constexpr unsigned kLeastPacketsPerSecond = 150;

// docs/protocol.md says what happens at each. The first three leave room for every seat that an
// address may have, so raising max_per_address is enough for a load test.
struct Limits {
  std::size_t spare_connections = 16;     // from one address, beyond max_per_address
  std::size_t attempts_per_minute = 240;  // connections from one address, beyond max_per_address
  std::size_t half_open = 256;            // in all, or max_per_address if that is more
  std::size_t guesses_per_minute = 10;    // wrong passwords and secrets from one address
  std::size_t packet_bytes = kMaxClientPacketBytes;
  unsigned packets_per_second = 300;
  std::size_t name_bytes = kMaxPlayerNameBytes;  // which is also the most
  std::size_t saved_rooms = 10'000;
  std::size_t saved_rooms_per_address = 500;  // that were begun from it
  std::size_t offered_save_bytes = std::size_t{1} << 20U;
};

struct OfferedWorld {
  std::shared_ptr<const World> world;
  std::optional<std::filesystem::path> path;  // it is reloaded when its files change
};

struct ServerOptions {
  std::string bind = "0.0.0.0";
  std::uint16_t port = kDefaultPort;  // 0 picks a free one
  // Where its identity, seats, bans, private rooms and saves are kept. One server uses it at a
  // time.
  std::optional<std::filesystem::path> data_dir;
  std::size_t max_rooms = 500;
  std::size_t max_per_address = 64;  // seats, whether played or held
  RoomOptions rooms;
  Log log;

  std::shared_ptr<SaveStore> saves;  // takes the place of those in `data_dir`
  bool opens_saves = true;           // those in `data_dir`, if it is given none
  // Where the world came from. It is reloaded when its files change.
  std::optional<std::filesystem::path> world_path;
  // For a player who hosts: every join lands in this room, whichever it names.
  std::optional<std::string> only_room;
  std::optional<State> first_state;  // of that room, to go on exactly where an offline game stood
  std::optional<RoomSecret> only_room_secret;  // without it, anyone may take the free seat

  // Both are shown to one who comes with only the address.
  std::string name = "Handfast";
  std::string message;
  std::string password;                   // none if it is empty
  std::vector<OfferedWorld> more_worlds;  // each with a name of its own
  // Whether a seated player may put their own copy in the place of their room's save.
  bool accepts_offered_saves = false;
  // A save that has not been played for this long is deleted. Nothing else deletes one.
  std::optional<unsigned> expire_saves_after_days;
  Limits limits;
};

// Refuses a setting that is out of its range, and puts texts in the form that they are used in.
[[nodiscard]] Result<> normalise(ServerOptions& options);

}  // namespace handfast
