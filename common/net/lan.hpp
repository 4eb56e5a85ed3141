#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/net/datagram_socket.hpp"
#include "common/net/discovery.hpp"

// The two ends of LAN discovery. Given a loopback address, neither opens a socket.

namespace handfast {

// Answers those who look for games, on a thread of its own. It sends nothing unasked.
class LanBeacon {
 public:
  [[nodiscard]] static Result<std::unique_ptr<LanBeacon>> start(LanGame game);

  // A null socket makes one that is silent.
  LanBeacon(LanGame game, std::unique_ptr<DatagramSocket> socket);
  ~LanBeacon();

  // From any thread.
  void describe(LanGame game);

 private:
  void serve();

  std::mutex mutex_;
  LanGame game_;
  std::unique_ptr<DatagramSocket> socket_;
  std::atomic<bool> stop_{false};
  std::thread thread_;
};

// Asks on every network once a second, for as long as it is advanced. It never blocks.
class LanSearch {
 public:
  // Keeps to the network that `own` is on, unless that is kAnyAddress.
  explicit LanSearch(IpAddress own) : own_{own} {}

  void advance(Micros now);
  [[nodiscard]] const std::vector<Sightings::Sighting>& games() const { return seen_.games(); }

 private:
  void ask();

  IpAddress own_;
  std::unique_ptr<DatagramSocket> socket_;
  Micros ask_at_ = 0;
  Sightings seen_;
};

}  // namespace handfast
