#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>

#include "common/base/result.hpp"
#include "common/level/world.hpp"
#include "server/server_options.hpp"

namespace handfast {

class Server;

// A server on a thread of its own, for a player who hosts. Destroy the host's own session first,
// so that it can leave its seat.
class BackgroundServer {
 public:
  // It is listening by the time this returns.
  [[nodiscard]] static Result<std::unique_ptr<BackgroundServer>> start(
      std::shared_ptr<const World> world, ServerOptions options);

  explicit BackgroundServer(std::unique_ptr<Server> server);
  // Tells the players, and waits for the thread.
  ~BackgroundServer();

  [[nodiscard]] std::uint16_t port() const { return port_; }
  // For a guest who is warned of a changed identity to ask about.
  [[nodiscard]] std::string identity_fingerprint() const;
  // Those who are connected to a seat.
  [[nodiscard]] std::size_t players() const { return players_; }

 private:
  std::unique_ptr<Server> server_;
  std::uint16_t port_;
  std::atomic<bool> stop_{false};
  std::atomic<std::size_t> players_{0};
  std::thread thread_;
};

}  // namespace handfast
