#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "common/net/endpoint.hpp"
#include "common/saves/save_store.hpp"
#include "server/log.hpp"
#include "server/room_options.hpp"

namespace handfast {

// ENet has 4095 slots, and some must stay free to tell a latecomer why they are refused.
constexpr std::size_t kMostRooms = 2000;

struct ServerOptions {
  std::string bind = "0.0.0.0";
  std::uint16_t port = kDefaultPort;  // 0 picks a free one
  // Where the identity, the seat tokens and the saves are kept. It serves one server at a time.
  std::optional<std::filesystem::path> data_dir;
  std::size_t max_rooms = 500;
  std::size_t max_per_address = 64;  // seats, whether played or held
  RoomOptions rooms;
  Log log;

  std::shared_ptr<SaveStore> saves;  // takes the place of those in `data_dir`
  // Where the world came from. It is reloaded when its files change.
  std::optional<std::filesystem::path> world_path;
  // For a player who hosts: every join lands in this room, whichever it names.
  std::optional<std::string> only_room;
  std::optional<State> first_state;  // of that room, to go on exactly where an offline game stood
};

}  // namespace handfast
