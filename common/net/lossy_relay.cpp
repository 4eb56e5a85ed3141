#include "common/net/lossy_relay.hpp"

#include <algorithm>
#include <utility>

#include "common/net/datagram_socket.hpp"

namespace handfast {
namespace {

constexpr std::size_t kLongestDatagram = 4096;  // that ENet ever sends

// Sends what is waiting down `link`, addressed to `to`.
void pass_on(const DatagramSocket& socket, LinkModel& link, Micros now, Endpoint to) {
  for (std::size_t count = 0; count < LinkModel::kMaxInFlight; ++count) {
    auto datagram = socket.receive(kLongestDatagram);
    if (!datagram || datagram->bytes.empty()) return;
    link.send(now, {datagram->from, to, std::move(datagram->bytes)});
  }
}

}  // namespace

LossyRelay::LossyRelay(std::unique_ptr<DatagramSocket> front, Endpoint server,
                       const LinkProfile& profile, std::uint64_t seed)
    : server_{server}, up_{profile, seed}, down_{profile, ~seed}, front_{std::move(front)} {}

LossyRelay::~LossyRelay() = default;

Result<std::unique_ptr<LossyRelay>> LossyRelay::open(Endpoint server, const LinkProfile& profile,
                                                     std::uint64_t seed) {
  auto front = DatagramSocket::open({kLoopback, 0});
  if (!front) return fail("cannot add lag: " + front.error().message);
  return std::unique_ptr<LossyRelay>{new LossyRelay{std::move(*front), server, profile, seed}};
}

Endpoint LossyRelay::endpoint() const { return front_->endpoint(); }

void LossyRelay::change_ports() { clients_.clear(); }

void LossyRelay::pump(Micros now) {
  pass_on(*front_, up_, now, server_);
  for (const Client& client : clients_) pass_on(*client.socket, down_, now, client.endpoint);
  while (auto datagram = up_.receive(now)) {
    const DatagramSocket* socket = socket_for(datagram->from);
    if (socket != nullptr) socket->send(datagram->to, std::move(datagram->bytes));
  }
  while (auto datagram = down_.receive(now)) front_->send(datagram->to, std::move(datagram->bytes));
}

const DatagramSocket* LossyRelay::socket_for(Endpoint client) {
  const auto known = std::ranges::find(clients_, client, &Client::endpoint);
  if (known != clients_.end()) return known->socket.get();
  auto socket = DatagramSocket::open({kAnyAddress, 0});
  if (!socket) return nullptr;
  if (clients_.size() == kMaxClients) clients_.pop_front();
  clients_.push_back({client, std::move(*socket)});
  return clients_.back().socket.get();
}

}  // namespace handfast
