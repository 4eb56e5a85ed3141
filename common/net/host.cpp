#include "common/net/host.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <span>
#include <system_error>
#include <utility>

#include "common/net/enet_screen.hpp"
#include "common/net/enet_support.hpp"

namespace handfast {
namespace {

constexpr std::size_t kIpAndUdpHeaderBytes = 28;
constexpr int kServerReceiveBufferBytes = 4 << 20;
constexpr std::size_t kWaitingPacketsPerPeer = 4;
// For one call of receive. A pass that ends early counts as several, since it walks every peer.
constexpr enet_uint32 kMaxDatagrams = 8192;
constexpr enet_uint32 kLeastDatagramsInPass = 16;
constexpr int kMaxEvents = 8192;
constexpr int kMaxFailedSends = 32;
constexpr int kFarewellCopies = 3;
constexpr enet_uint32 kHalfOpenTimeoutMs = 3000;
constexpr Micros kSweepInterval = kMicrosPerSecond / 20;
// Never. A ping that is lost six times running would end a connection that is otherwise alive, and
// both ends keep their own silence timers.
constexpr enet_uint32 kPingIntervalMs = std::numeric_limits<enet_uint32>::max();
constexpr enet_uint32 kResendTimeoutMs = 15'000;

// The time that the Host at work on this thread was last given.
thread_local Micros enet_now = 0;
// How many peers it has room for.
thread_local std::size_t enet_slots = 0;

// ENet walks its first peerCount slots several times in each call, and gives a newcomer the lowest
// that is free. So peerCount is kept at those in use, and one more before each datagram is read.
void offer_a_slot(ENetHost& host) {
  const bool is_last_taken = host.peers[host.peerCount - 1].state != ENET_PEER_STATE_DISCONNECTED;
  if (is_last_taken && host.peerCount < enet_slots) ++host.peerCount;
}

// ENet skips the datagram if this gives 1.
int intercept(ENetHost* host, ENetEvent* /*event*/) {
  if (!screen_datagram(*host)) return 1;
  offer_a_slot(*host);
  return 0;
}

void withdraw_spare_slots(ENetHost& host) {
  while (host.peerCount > 1 &&
         host.peers[host.peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
    --host.peerCount;
  }
}

std::string last_system_error() {
  if (errno == EADDRINUSE) return "the port is in use";
  if (errno == EADDRNOTAVAIL) return "it is not an address of this machine";
  return std::generic_category().message(errno);
}

void configure(ENetPeer& peer) {
  // Left to itself, ENet takes jitter for congestion and drops unreliable packets.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_ping_interval(&peer, kPingIntervalMs);
  enet_peer_timeout(&peer, 0, kResendTimeoutMs, kResendTimeoutMs);
  peer.mtu = std::min<enet_uint32>(peer.mtu, kMtu);
}

void deliver(const ENetEvent& event, const std::function<void(const HostEvent&)>& handle) {
  const PeerId peer = event.peer->incomingPeerID;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    configure(*event.peer);
    handle({HostEvent::Kind::Connected, peer});
  } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    handle({HostEvent::Kind::Disconnected, peer});
  } else {
    handle({HostEvent::Kind::Received, peer, static_cast<Channel>(event.channelID),
            ByteView{event.packet->data, event.packet->dataLength}});
    enet_packet_destroy(event.packet);
  }
}

}  // namespace

Host::Host(ENetHost* host, std::size_t max_packet_bytes)
    : host_{host, enet_host_destroy}, half_open_since_(host->peerCount) {
  host->mtu = kMtu;
  for (ENetPeer& peer : std::span{host->peers, host->peerCount}) peer.mtu = kMtu;
  host->maximumPacketSize = max_packet_bytes;
  host->maximumWaitingData = kWaitingPacketsPerPeer * max_packet_bytes;
  host->intercept = intercept;
}

Result<Host> Host::listen(Endpoint endpoint, std::size_t peers, std::size_t peers_per_address) {
  start_enet();
  const ENetAddress address = to_enet(endpoint);
  peers = std::min<std::size_t>(peers, ENET_PROTOCOL_MAXIMUM_PEER_ID);
  ENetHost* host = enet_host_create(&address, peers, kChannelCount, 0, 0);
  if (host == nullptr) {
    const std::string why = last_system_error();
    return fail("cannot listen on " + to_string(endpoint) + ": " + why);
  }
  enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, kServerReceiveBufferBytes);
  host->duplicatePeers = peers_per_address;
  return Host{host, kMaxClientPacketBytes};
}

Result<Host> Host::connect(Endpoint server) {
  start_enet();
  ENetHost* enet = enet_host_create(nullptr, 1, kChannelCount, 0, 0);
  if (enet == nullptr) return fail("cannot open a socket: " + last_system_error());
  Host host{enet, kMaxServerPacketBytes};
  enet->duplicatePeers = 0;  // nobody may connect to a client
  const ENetAddress address = to_enet(server);
  if (enet_host_connect(enet, &address, kChannelCount, 0) == nullptr) {
    return fail("cannot connect: out of memory");
  }
  return host;
}

void Host::set_limits(std::size_t packet_bytes, std::size_t half_open,
                      std::size_t peers_per_address) {
  host_->maximumPacketSize = packet_bytes;
  host_->maximumWaitingData = kWaitingPacketsPerPeer * packet_bytes;
  host_->duplicatePeers = peers_per_address;
  most_half_open_ = half_open;
}

void Host::receive(Micros now, const std::function<void(const HostEvent&)>& handle) {
  now_ = now;
  if (now >= next_sweep_at_) {
    sweep_half_open_peers();
    withdraw_spare_slots(*host_);
  }
  enet_uint32 datagrams = 0;
  for (int events = 0; datagrams < kMaxDatagrams && events < kMaxEvents;) {
    enet_now = now;
    enet_slots = half_open_since_.size();
    const enet_uint32 received = host_->totalReceivedPackets;
    ENetEvent event{};
    errno = 0;
    const int status = enet_host_service(host_.get(), &event, 0);
    if (status > 0) {
      deliver(event, handle);
      ++events;
      continue;
    }
    // Neither an error nor the lack of an event means that the socket is empty. ENet also stops at
    // an empty datagram, and then only errno tells.
    const enet_uint32 read = host_->totalReceivedPackets - received;
    if (status == 0 && read == 0 && errno == EWOULDBLOCK) break;
    if (status < 0) ++traffic_.socket_errors;
    datagrams += std::max(read, kLeastDatagramsInPass);
  }
  count_traffic();
}

void Host::send(PeerId peer, Channel channel, ByteView packet) {
  const bool reliable = channel == Channel::Control || channel == Channel::BigSnapshots;
  queue(peer, channel, packet,
        reliable ? ENET_PACKET_FLAG_RELIABLE
                 : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
}

void Host::flush() {
  enet_now = now_;
  // A send that fails loses its datagram, and ends ENet's pass before the peers that follow.
  for (int failures = 0; failures < kMaxFailedSends; ++failures) {
    errno = 0;
    enet_host_flush(host_.get());
    if (errno == 0 || errno == EWOULDBLOCK) break;
  }
  count_traffic();
}

void Host::close(PeerId peer) { enet_peer_disconnect_later(&host_->peers[peer], 0); }

void Host::drop(PeerId peer) { enet_peer_reset(&host_->peers[peer]); }

void Host::drop_after(PeerId peer, ByteView control_packet) {
  // No ENet disconnect follows: it would make the other end discard what it has not yet read.
  for (int copy = 0; copy < kFarewellCopies; ++copy) {
    queue(peer, Channel::Control, control_packet, ENET_PACKET_FLAG_UNSEQUENCED);
    flush();
  }
  drop(peer);
}

void Host::wait(Micros at_most) const {
  if (at_most <= 0) return;
  enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
  enet_socket_wait(host_->socket, &condition, static_cast<enet_uint32>((at_most + 999) / 1000));
}

bool Host::is_congested(PeerId peer) const {
#if ENET_VERSION >= ENET_VERSION_CREATE(1, 3, 18)
  if (!enet_list_empty(&host_->peers[peer].outgoingSendReliableCommands)) return true;
#endif
  ENetList& waiting = host_->peers[peer].outgoingCommands;
  return !enet_list_empty(&waiting);
}

bool Host::has_delivered(PeerId peer) const {
  ENetList& unacknowledged = host_->peers[peer].sentReliableCommands;
  return !is_congested(peer) && enet_list_empty(&unacknowledged);
}

Endpoint Host::endpoint() const { return from_enet(host_->address); }

Endpoint Host::endpoint_of(PeerId peer) const { return from_enet(host_->peers[peer].address); }

void Host::queue(PeerId peer, Channel channel, ByteView bytes, std::uint32_t flags) {
  ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
  if (packet == nullptr) return;
  // ENet has one limit for both directions, and a server sends more than it accepts.
  const std::size_t limit = std::exchange(host_->maximumPacketSize, kMaxServerPacketBytes);
  if (enet_peer_send(&host_->peers[peer], static_cast<enet_uint8>(channel), packet) != 0) {
    enet_packet_destroy(packet);
  }
  host_->maximumPacketSize = limit;
}

// ENet would let a connection that never completes keep its slot for half a minute.
void Host::sweep_half_open_peers() {
  next_sweep_at_ = now_ + kSweepInterval;
  std::vector<PeerId> half_open;
  for (PeerId peer = 0; peer < host_->peerCount; ++peer) {
    std::optional<Micros>& since = half_open_since_[peer];
    if (host_->peers[peer].state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
      since.reset();
      continue;
    }
    enet_peer_timeout(&host_->peers[peer], 0, kHalfOpenTimeoutMs, kHalfOpenTimeoutMs);
    since = since.value_or(now_);
    half_open.push_back(peer);
  }
  if (half_open.size() <= most_half_open_) return;
  std::ranges::stable_sort(half_open, {}, [&](PeerId peer) { return *half_open_since_[peer]; });
  half_open.resize(half_open.size() - most_half_open_);
  for (const PeerId peer : half_open) {
    drop(peer);
    half_open_since_[peer].reset();
    ++traffic_.half_open_dropped;
  }
}

void Host::count_traffic() {
  traffic_.bytes_in += std::exchange(host_->totalReceivedData, 0) +
                       std::exchange(host_->totalReceivedPackets, 0) * kIpAndUdpHeaderBytes;
  traffic_.bytes_out += std::exchange(host_->totalSentData, 0) +
                        std::exchange(host_->totalSentPackets, 0) * kIpAndUdpHeaderBytes;
}

}  // namespace handfast

// Takes the place of the shared library's own, which reads the time of day: a step in that would
// disconnect everyone. This way ENet also runs on a fake clock. It takes 0 to mean "never".
extern "C" enet_uint32 enet_time_get() {
  return static_cast<enet_uint32>(handfast::enet_now / 1000 + 1);
}
