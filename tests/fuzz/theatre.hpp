#pragma once

#include <array>
#include <memory>
#include <optional>

#include "server/server.hpp"
#include "tests/fuzz/puppet.hpp"
#include "tests/lab/fake_network.hpp"

namespace handfast::fuzz {

// A real server of the small world, and puppets for its clients, on a fake network and clock.
class Theatre {
 public:
  static constexpr std::size_t kPuppets = 3;

  explicit Theatre(ServerOptions options);

  [[nodiscard]] Server& server() { return server_; }
  // To one who will outlive every call here, but not the theatre.
  [[nodiscard]] std::unique_ptr<Server> hand_over() { return std::move(owned_); }
  [[nodiscard]] Micros now() const { return now_; }

  // It connects first, if it has no connection.
  Puppet& puppet(std::size_t who, bool shakes_hands = true);
  // The last that this puppet has had.
  [[nodiscard]] const Welcome& welcome(std::size_t who) const { return welcomes_[who]; }

  void pass(Micros time);
  // The puppets' half of that, for when something else advances the server.
  void listen();
  // Every room must be in a state that a client would adopt.
  void check_rooms() const;

 private:
  FakeNetwork network_{1};
  MachineId elsewhere_ = network_.add_machine({});
  Micros now_ = kMicrosPerSecond;
  std::unique_ptr<Server> owned_;
  Server& server_;
  std::array<std::optional<Puppet>, kPuppets> puppets_;
  std::array<Welcome, kPuppets> welcomes_;
};

}  // namespace handfast::fuzz
