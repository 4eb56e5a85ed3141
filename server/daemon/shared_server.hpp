#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "server/server.hpp"

namespace handfast {

// A Server with its clock, for several threads. One turns it, and the others reach in between
// turns.
class SharedServer {
 public:
  static constexpr Micros kStallLimit = 2 * kMicrosPerSecond;

  // With `stepped_from`, its time stays there until step() moves it.
  SharedServer(std::unique_ptr<Server> server, std::optional<Micros> stepped_from);

  // No room ticks until `work` returns.
  auto with(auto&& work) {
    const std::scoped_lock lock{mutex_};
    return work(*server_);
  }

  // Advances it, and then waits until there is more to do, for at most a tenth of a second.
  void turn();
  // A paced step takes real time, so that clients can keep up.
  [[nodiscard]] Result<> step(Ticks ticks, bool is_paced);
  [[nodiscard]] Result<> shut_down();

  // Whether it has lately run a tick, or found none to run. It never waits.
  [[nodiscard]] bool is_ticking() const;
  // Is told how long each advance that ran a tick took.
  void time_ticks(std::function<void(Micros)> observer);

 private:
  void advance();

  std::mutex mutex_;
  std::unique_ptr<Server> server_;
  std::optional<Micros> stepped_now_;
  bool has_shut_down_ = false;
  std::function<void(Micros)> on_tick_;
  std::atomic<Micros> alive_at_;
};

}  // namespace handfast
