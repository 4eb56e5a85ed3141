#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/net/port_forward.hpp"
#include "server/room_recorders.hpp"
#include "server/server_options.hpp"

namespace handfast {

// All that a host may set. settings.cpp describes each.
struct Config {
  ServerOptions server;
  std::optional<std::filesystem::path> password_file;
  std::optional<std::filesystem::path> world;
  std::vector<std::filesystem::path> more_worlds;
  bool is_ephemeral = false;
  std::optional<std::filesystem::path> record;
  std::uint64_t max_record_mib = RoomRecorders::kUsualMostMib;

  std::string public_address;
  bool answers_lan = true;
  bool uses_upnp = false;
  int upnp_lease = PortForward::kLeaseSeconds;

  std::optional<std::filesystem::path> admin_socket;
  std::optional<std::uint16_t> metrics_port;
  std::string metrics_bind = "127.0.0.1";
  std::string log_format = "text";

  bool uses_agones = false;
  int agones_join_seconds = 120;
  int agones_idle_seconds = 300;
  int agones_drain_seconds = 3500;

  bool is_stepped = false;
  std::optional<int> exit_with;
};

}  // namespace handfast
