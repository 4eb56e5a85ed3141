#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>

#include "common/base/result.hpp"
#include "common/net/link_model.hpp"

namespace handfast {

class DatagramSocket;

// A UDP port on loopback that passes datagrams to a server and back, over a modelled bad link.
class LossyRelay {
 public:
  // The one that came first makes room for another.
  static constexpr std::size_t kMaxClients = 8;

  [[nodiscard]] static Result<std::unique_ptr<LossyRelay>> open(Endpoint server,
                                                                const LinkProfile& profile,
                                                                std::uint64_t seed);
  LossyRelay(const LossyRelay&) = delete;
  LossyRelay& operator=(const LossyRelay&) = delete;
  ~LossyRelay();

  // Where clients connect.
  [[nodiscard]] Endpoint endpoint() const;

  void set_profiles(const LinkProfile& up, const LinkProfile& down) {
    up_.set_profile(up);
    down_.set_profile(down);
  }
  // As a router may: the server sees each client at a new port, and the old ones are dead.
  void change_ports();

  // Takes what has come in, and passes on what is due. It never blocks.
  void pump(Micros now);

 private:
  // The server tells clients apart by their ports, so each has a socket of its own.
  struct Client {
    Endpoint endpoint;
    std::unique_ptr<DatagramSocket> socket;
  };

  LossyRelay(std::unique_ptr<DatagramSocket> front, Endpoint server, const LinkProfile& profile,
             std::uint64_t seed);
  const DatagramSocket* socket_for(Endpoint client);

  Endpoint server_;
  LinkModel up_;
  LinkModel down_;
  std::unique_ptr<DatagramSocket> front_;
  std::deque<Client> clients_;
};

}  // namespace handfast
