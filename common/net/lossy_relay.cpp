#include "common/net/lossy_relay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/net/enet_support.hpp"

namespace handfast {

class LossyRelay::Socket {
 public:
  // Null if the system refuses.
  static std::unique_ptr<Socket> open(IpAddress address) {
    start_enet();
    auto socket = std::make_unique<Socket>();
    const ENetAddress local = to_enet({address, 0});
    if (enet_socket_bind(socket->handle_, &local) != 0) return nullptr;
    enet_socket_set_option(socket->handle_, ENET_SOCKOPT_NONBLOCK, 1);
    return socket;
  }

  Socket() = default;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { enet_socket_destroy(handle_); }

  [[nodiscard]] Endpoint endpoint() const {
    ENetAddress address{};
    enet_socket_get_address(handle_, &address);
    return from_enet(address);
  }

  void send(Datagram& datagram) const {
    const ENetAddress address = to_enet(datagram.to);
    ENetBuffer buffer{};
    buffer.data = datagram.bytes.data();
    buffer.dataLength = datagram.bytes.size();
    enet_socket_send(handle_, &address, &buffer, 1);
  }

  // Sends what is waiting down `link`, addressed to `to`.
  void pass_into(LinkModel& link, Micros now, Endpoint to) const {
    std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    for (std::size_t count = 0; count < LinkModel::kMaxInFlight; ++count) {
      ENetAddress from{};
      const int size = enet_socket_receive(handle_, &from, &buffer, 1);
      if (size <= 0) return;
      link.send(now, {from_enet(from), to, Bytes(bytes.begin(), bytes.begin() + size)});
    }
  }

 private:
  ENetSocket handle_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
};

LossyRelay::LossyRelay(Endpoint server, const LinkProfile& profile, std::uint64_t seed)
    : server_{server}, up_{profile, seed}, down_{profile, ~seed}, front_{Socket::open(kLoopback)} {}

LossyRelay::~LossyRelay() = default;

Result<std::unique_ptr<LossyRelay>> LossyRelay::open(Endpoint server, const LinkProfile& profile,
                                                     std::uint64_t seed) {
  std::unique_ptr<LossyRelay> relay{new LossyRelay{server, profile, seed}};
  if (!relay->front_) return fail("cannot open a socket on loopback to add lag");
  return relay;
}

Endpoint LossyRelay::endpoint() const { return front_->endpoint(); }

void LossyRelay::change_ports() { clients_.clear(); }

void LossyRelay::pump(Micros now) {
  front_->pass_into(up_, now, server_);
  for (const Client& client : clients_) client.socket->pass_into(down_, now, client.endpoint);
  while (auto datagram = up_.receive(now)) {
    if (const Socket* socket = socket_for(datagram->from)) socket->send(*datagram);
  }
  while (auto datagram = down_.receive(now)) front_->send(*datagram);
}

const LossyRelay::Socket* LossyRelay::socket_for(Endpoint client) {
  const auto known = std::ranges::find(clients_, client, &Client::endpoint);
  if (known != clients_.end()) return known->socket.get();
  auto socket = Socket::open(kAnyAddress);
  if (!socket) return nullptr;
  if (clients_.size() == kMaxClients) clients_.pop_front();
  clients_.push_back({client, std::move(socket)});
  return clients_.back().socket.get();
}

}  // namespace handfast
