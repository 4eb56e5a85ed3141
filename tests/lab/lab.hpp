#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/server.hpp"
#include "tests/lab/fake_network.hpp"

namespace handfast {

// The real server and any number of clients in one thread, on a fake clock and a seeded network.
class Lab {
 public:
  using Frame = std::function<void(Micros now)>;

  explicit Lab(std::uint64_t seed, Micros begins_at = 0) : network_{seed}, began_at_{begins_at} {}

  [[nodiscard]] Result<> start_server(std::shared_ptr<const World> world, ServerOptions options);
  // Without a word to its players, unless Server::shut_down() came first.
  void stop_server() { server_.reset(); }
  [[nodiscard]] Server& server() { return *server_; }
  // Where a client finds a server on the default port.
  [[nodiscard]] static std::string address() { return "127.0.0.1"; }

  // The machine calls `frame` 60 times a second. An empty one freezes it.
  void set_frame(MachineId machine, Frame frame) { frames_[machine] = std::move(frame); }
  [[nodiscard]] FakeNetwork& network() { return network_; }

  [[nodiscard]] Micros now() const;
  void run_for(double seconds);
  // Whether the condition came to hold in time.
  bool run_until(const std::function<bool()>& condition, double seconds);

 private:
  void step();

  FakeNetwork network_;
  std::unique_ptr<Server> server_;
  std::map<MachineId, Frame> frames_;
  Micros began_at_;
  std::int64_t steps_ = 0;
};

}  // namespace handfast
