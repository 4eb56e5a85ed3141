#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "server/daemon/config/config.hpp"
#include "server/daemon/fleet/room_ledger.hpp"
#include "server/daemon/fleet/sidecar.hpp"
#include "server/daemon/shared_server.hpp"

namespace handfast {

// A server's life in a fleet, which docs/fleet.md tells. It has a thread of its own, so a slow
// sidecar delays no tick.
class Agones {
 public:
  Agones(SharedServer& server, Endpoint sidecar, Config config);
  // Tells the sidecar that the server has shut down.
  ~Agones();

  // For SIGTERM: it drains, but only for as long as the settings allow.
  void terminate() { is_terminating_ = true; }
  [[nodiscard]] bool has_drained() const { return has_drained_; }

 private:
  void run();
  [[nodiscard]] Result<> report(Micros now);
  [[nodiscard]] Result<> become_ready();
  [[nodiscard]] Result<> keep_counter(Micros now);
  [[nodiscard]] std::string reason_to_retire(Micros now);
  void retire(Micros now);
  void count_rooms(Micros now);

  SharedServer& server_;
  Sidecar sidecar_;
  Config config_;
  RoomLedger ledger_;
  Sidecar::GameServer seen_;
  bool has_asked_ready_ = false;
  bool is_ready_ = false;
  Micros settled_at_ = 0;  // when our last change to the counter is sure to show
  Micros needed_at_;       // when it was last unallocated, or had a room or a promise
  std::size_t rooms_ = 0;

  bool is_retiring_ = false;
  bool has_withdrawn_ = false;
  Micros admits_until_ = 0;  // while retiring, for allocations that it may not have seen
  std::optional<Micros> stop_at_;
  std::string trouble_;

  std::atomic<bool> is_terminating_{false};
  std::atomic<bool> has_drained_{false};
  std::mutex mutex_;
  std::condition_variable stopped_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace handfast
