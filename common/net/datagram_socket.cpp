#include "common/net/datagram_socket.hpp"

#include <string>
#include <utility>

#include "common/net/enet_support.hpp"
#include "common/os/last_error.hpp"

namespace handfast {

Result<std::unique_ptr<DatagramSocket>> DatagramSocket::open(Endpoint local) {
  start_enet();
  const ENetSocket descriptor = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  if (descriptor == ENET_SOCKET_NULL) return fail("cannot open a socket: " + os::last_error());
  auto socket = std::make_unique<DatagramSocket>(descriptor);
  enet_socket_set_option(descriptor, ENET_SOCKOPT_NONBLOCK, 1);
  enet_socket_set_option(descriptor, ENET_SOCKOPT_BROADCAST, 1);
  enet_socket_set_option(descriptor, ENET_SOCKOPT_REUSEADDR, local.port != 0 ? 1 : 0);
  const ENetAddress address = to_enet(local);
  if (enet_socket_bind(descriptor, &address) != 0) {
    const std::string why = os::last_error();
    return fail("cannot listen on " + to_string(local) + ": " + why);
  }
  return socket;
}

DatagramSocket::~DatagramSocket() { enet_socket_destroy(descriptor_); }

void DatagramSocket::send(Endpoint to, Bytes bytes) const {
  const ENetAddress address = to_enet(to);
  ENetBuffer buffer{};
  buffer.data = bytes.data();
  buffer.dataLength = bytes.size();
  enet_socket_send(descriptor_, &address, &buffer, 1);
}

std::optional<DatagramSocket::Datagram> DatagramSocket::receive(std::size_t max_bytes) const {
  Bytes bytes(max_bytes);
  ENetAddress from{};
  ENetBuffer buffer{};
  buffer.data = bytes.data();
  buffer.dataLength = bytes.size();
  const int size = enet_socket_receive(descriptor_, &from, &buffer, 1);
  if (size == 0) return std::nullopt;
  bytes.resize(size < 0 ? 0 : static_cast<std::size_t>(size));
  return Datagram{from_enet(from), std::move(bytes)};
}

void DatagramSocket::wait(Micros at_most) const {
  enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
  enet_socket_wait(descriptor_, &condition, static_cast<enet_uint32>(at_most / 1000));
}

void DatagramSocket::stop_waiting() const {
  enet_socket_shutdown(descriptor_, ENET_SOCKET_SHUTDOWN_READ);
}

Endpoint DatagramSocket::endpoint() const {
  ENetAddress address{};
  enet_socket_get_address(descriptor_, &address);
  return from_enet(address);
}

}  // namespace handfast
