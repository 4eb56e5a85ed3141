#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/net/endpoint.hpp"
#include "server/log.hpp"
#include "server/room_options.hpp"

namespace handfast {

// ENet has 4095 slots, and some must stay free to tell a latecomer why they are refused.
constexpr std::size_t kMostRooms = 2000;

struct ServerOptions {
  std::string bind = "0.0.0.0";
  std::uint16_t port = kDefaultPort;  // 0 picks a free one
  // Where the identity and the seat tokens are kept. Without it nothing is stored.
  std::optional<std::filesystem::path> data_dir;
  std::size_t max_rooms = 500;
  std::size_t max_per_address = 64;  // seats, whether played or held
  RoomOptions rooms;
  Log log;
};

}  // namespace handfast
