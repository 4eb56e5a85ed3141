#include "tests/lab/fake_network.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <span>
#include <utility>

#include "common/net/enet_support.hpp"

namespace handfast {
namespace {

// About what a real receive buffer holds.
constexpr std::size_t kMaxWaitingDatagrams = 630;

FakeNetwork* the_network = nullptr;

template <typename Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

}  // namespace

FakeNetwork::FakeNetwork(std::uint64_t seed) : random_{seed} {
  assert(the_network == nullptr);
  the_network = this;
  add_machine({});
}

FakeNetwork::~FakeNetwork() { the_network = nullptr; }

bool FakeNetwork::exists() { return the_network != nullptr; }

MachineId FakeNetwork::add_machine(const LinkProfile& profile) {
  machines_.push_back({next_address_++, {profile, random_.next()}, {profile, random_.next()}});
  return machines_.size() - 1;
}

void FakeNetwork::set_links(MachineId machine, const LinkProfile& up, const LinkProfile& down) {
  machines_[machine].up.set_profile(up);
  machines_[machine].down.set_profile(down);
}

void FakeNetwork::change_address(MachineId machine) {
  machines_[machine].address = next_address_++;
}

void FakeNetwork::advance(Micros now) {
  now_ = now;
  for (Machine& machine : machines_) {
    while (auto datagram = machine.up.receive(now)) deliver(std::move(*datagram));
    while (auto datagram = machine.down.receive(now)) deliver(std::move(*datagram));
  }
}

int FakeNetwork::open() {
  const int socket = next_socket_++;
  sockets_[socket] = {entered_, static_cast<std::uint16_t>(socket)};
  return socket;
}

bool FakeNetwork::bind(int socket, std::uint16_t port) {
  if (port == 0) return true;
  const Endpoint wanted{endpoint_of(socket).address, port};
  const auto has_it = [&](const auto& row) { return endpoint_of(row.first) == wanted; };
  if (std::ranges::any_of(sockets_, has_it)) return false;
  sockets_.at(socket).port = port;
  return true;
}

Endpoint FakeNetwork::endpoint_of(int socket) const {
  const Socket& found = sockets_.at(socket);
  return {machines_[found.machine].address, found.port};
}

void FakeNetwork::send(int socket, Endpoint to, Bytes bytes) {
  longest_datagram_ = std::max(longest_datagram_, bytes.size());
  Datagram datagram{endpoint_of(socket), to, std::move(bytes)};
  const MachineId sender = sockets_.at(socket).machine;
  if (to.address == datagram.from.address) return deliver(std::move(datagram));
  if (sender != kServerMachine) return machines_[sender].up.send(now_, std::move(datagram));
  const auto receiver = std::ranges::find(machines_, to.address, &Machine::address);
  if (receiver != machines_.end()) receiver->down.send(now_, std::move(datagram));
}

std::optional<Datagram> FakeNetwork::receive(int socket) {
  std::deque<Datagram>& inbox = sockets_.at(socket).inbox;
  if (inbox.empty()) return std::nullopt;
  Datagram datagram = std::move(inbox.front());
  inbox.pop_front();
  return datagram;
}

void FakeNetwork::deliver(Datagram datagram) {
  const auto found = std::ranges::find_if(
      sockets_, [&](const auto& row) { return endpoint_of(row.first) == datagram.to; });
  if (found == sockets_.end() || found->second.inbox.size() == kMaxWaitingDatagrams) return;
  found->second.inbox.push_back(std::move(datagram));
}

}  // namespace handfast

// The dynamic linker gives the shared library these instead of its own. Without a fake network,
// each hands over to the real one. NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
using handfast::real;
using handfast::the_network;

ENetSocket enet_socket_create(ENetSocketType type) {
  if (the_network == nullptr) return real(enet_socket_create, __func__)(type);
  return the_network->open();
}

void enet_socket_destroy(ENetSocket socket) {
  if (the_network == nullptr) return real(enet_socket_destroy, __func__)(socket);
  the_network->close(socket);
}

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
  if (the_network == nullptr) return real(enet_socket_set_option, __func__)(socket, option, value);
  return 0;
}

int enet_socket_bind(ENetSocket socket, const ENetAddress* address) {
  if (the_network == nullptr) return real(enet_socket_bind, __func__)(socket, address);
  if (the_network->bind(socket, address->port)) return 0;
  errno = EADDRINUSE;
  return -1;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress* address) {
  if (the_network == nullptr) return real(enet_socket_get_address, __func__)(socket, address);
  *address = handfast::to_enet(the_network->endpoint_of(socket));
  return 0;
}

int enet_socket_send(ENetSocket socket, const ENetAddress* to, const ENetBuffer* buffers,
                     std::size_t count) {
  if (the_network == nullptr) return real(enet_socket_send, __func__)(socket, to, buffers, count);
  handfast::Bytes bytes;
  for (const ENetBuffer& buffer : std::span{buffers, count}) {
    const auto* data = static_cast<const std::uint8_t*>(buffer.data);
    bytes.insert(bytes.end(), data, data + buffer.dataLength);
  }
  const auto size = static_cast<int>(bytes.size());
  the_network->send(socket, handfast::from_enet(*to), std::move(bytes));
  return size;
}

int enet_socket_receive(ENetSocket socket, ENetAddress* from, ENetBuffer* buffers,
                        std::size_t count) {
  if (the_network == nullptr)
    return real(enet_socket_receive, __func__)(socket, from, buffers, count);
  const auto datagram = the_network->receive(socket);
  if (!datagram) {
    errno = EWOULDBLOCK;
    return 0;
  }
  if (datagram->bytes.size() > buffers->dataLength) return -1;  // as the real one does
  *from = handfast::to_enet(datagram->from);
  std::ranges::copy(datagram->bytes, static_cast<std::uint8_t*>(buffers->data));
  return static_cast<int>(datagram->bytes.size());
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
