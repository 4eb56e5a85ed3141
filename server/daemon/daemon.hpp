#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/os/process.hpp"
#include "server/daemon/admin/admin_socket.hpp"
#include "server/daemon/config/sources.hpp"
#include "server/daemon/fleet/agones.hpp"
#include "server/daemon/metrics/metrics.hpp"
#include "server/daemon/shared_server.hpp"
#include "server/daemon/signpost.hpp"
#include "server/room_recorders.hpp"

namespace handfast {

// A dedicated server, and all that stands round it.
class Daemon {
 public:
  // `config` has been completed. `sources` are read again at each reload.
  Daemon(const ConfigSources& sources, Config config);

  // Opens everything, plays until it is told to stop, and saves.
  [[nodiscard]] Result<> run();
  // Compiles the worlds and tries the settings. It touches neither the port nor the data folder.
  [[nodiscard]] Result<> check();

 private:
  [[nodiscard]] Result<std::vector<Edition>> load_worlds(bool may_use_packs);
  [[nodiscard]] Result<> open_server(std::vector<Edition> worlds);
  [[nodiscard]] Result<> open_services();
  [[nodiscard]] Result<> open_admin_socket();
  void announce();
  // Says whether to go on.
  [[nodiscard]] bool keep_house();
  [[nodiscard]] Result<std::string> reload();

  const ConfigSources& sources_;
  std::mutex config_mutex_;  // once the admin socket is open
  Config config_;
  Log log_;
  std::vector<std::string> warnings_;
  std::optional<os::ProcessWatch> parent_;
  std::atomic<bool> stops_when_empty_{false};
  std::string world_name_;  // of the first

  // Each may use those above it.
  std::unique_ptr<RoomRecorders> recorders_;
  std::optional<SharedServer> server_;
  std::optional<Signpost> signpost_;
  std::unique_ptr<Metrics> metrics_;
  std::unique_ptr<AdminSocket> admin_;
  std::unique_ptr<Agones> agones_;
};

}  // namespace handfast
