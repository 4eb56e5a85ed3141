#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "common/net/link_model.hpp"

namespace handfast {

using MachineId = std::size_t;

// While it exists, it stands in for every socket that ENet opens in this program. The server's
// machine is in the middle, and each of the others has a link of its own to it.
class FakeNetwork {
 public:
  static constexpr MachineId kServerMachine = 0;

  explicit FakeNetwork(std::uint64_t seed);
  FakeNetwork(const FakeNetwork&) = delete;
  FakeNetwork& operator=(const FakeNetwork&) = delete;
  ~FakeNetwork();

  // Only one can at a time.
  [[nodiscard]] static bool exists();

  MachineId add_machine(const LinkProfile& profile);
  void set_links(MachineId machine, const LinkProfile& up, const LinkProfile& down);
  // As when a phone leaves the house: what is sent to the old address is lost.
  void change_address(MachineId machine);

  // Sockets opened from now on are this machine's.
  void enter(MachineId machine) { entered_ = machine; }
  // Delivers what has arrived by `now`.
  void advance(Micros now);

  [[nodiscard]] std::size_t longest_datagram() const { return longest_datagram_; }

  // For ENet. A socket's handle is also its port, unless it is bound to another.
  int open();
  bool bind(int socket, std::uint16_t port);
  [[nodiscard]] Endpoint endpoint_of(int socket) const;
  void send(int socket, Endpoint to, Bytes bytes);
  std::optional<Datagram> receive(int socket);
  void close(int socket) { sockets_.erase(socket); }

 private:
  struct Machine {
    IpAddress address = 0;
    LinkModel up;
    LinkModel down;
  };

  struct Socket {
    MachineId machine = 0;
    std::uint16_t port = 0;
    std::deque<Datagram> inbox;
  };

  void deliver(Datagram datagram);

  Random random_;
  Micros now_ = 0;
  std::vector<Machine> machines_;
  std::map<int, Socket> sockets_;
  MachineId entered_ = kServerMachine;
  IpAddress next_address_ = kLoopback;
  int next_socket_ = 30'000;
  std::size_t longest_datagram_ = 0;
};

}  // namespace handfast
