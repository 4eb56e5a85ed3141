#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/base/time.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/protocol.hpp"

struct _ENetHost;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace handfast {

// A slot of a Host. It is reused once its connection has ended.
using PeerId = std::size_t;

struct HostEvent {
  enum class Kind : std::uint8_t { Connected, Received, Disconnected };

  Kind kind{};
  PeerId peer = 0;
  Channel channel{};
  ByteView packet;  // valid until the handler returns
};

struct Traffic {
  std::uint64_t bytes_in = 0;  // in whole IP packets
  std::uint64_t bytes_out = 0;
  std::uint64_t socket_errors = 0;  // datagrams that were too long, or could not be sent
  std::uint64_t half_open_dropped = 0;
};

// One UDP socket and its ENet connections. It reads no clock, and belongs to one thread.
class Host {
 public:
  [[nodiscard]] static Result<Host> listen(Endpoint endpoint, std::size_t peers,
                                           std::size_t peers_per_address);
  // The server is peer 0.
  [[nodiscard]] static Result<Host> connect(Endpoint server);

  // Past `half_open` connections that have not completed, the oldest is dropped.
  void set_limits(std::size_t packet_bytes, std::size_t half_open, std::size_t peers_per_address);

  // Hands over what has arrived. Under a flood it leaves the rest for the next call.
  void receive(Micros now, const std::function<void(const HostEvent&)>& handle);
  // Queues a packet, so that those due together share a datagram.
  void send(PeerId peer, Channel channel, ByteView packet);
  void flush();

  // Disconnects once everything queued has been acknowledged.
  void close(PeerId peer);
  // Forgets the peer at once, without telling it.
  void drop(PeerId peer);
  // For one that cannot stay to resend: sends the packet a few times at once, then drops the peer.
  void drop_after(PeerId peer, ByteView control_packet);

  // Returns when a datagram is waiting, or the time has passed.
  void wait(Micros at_most) const;

  // Whether reliable packets are queueing for room on the link.
  [[nodiscard]] bool is_congested(PeerId peer) const;
  // Whether everything reliable has been acknowledged.
  [[nodiscard]] bool has_delivered(PeerId peer) const;
  [[nodiscard]] Endpoint endpoint() const;
  [[nodiscard]] Endpoint endpoint_of(PeerId peer) const;
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

 private:
  explicit Host(_ENetHost* host, std::size_t max_packet_bytes);
  void queue(PeerId peer, Channel channel, ByteView bytes, std::uint32_t flags);
  void sweep_half_open_peers();
  void count_traffic();

  std::unique_ptr<_ENetHost, void (*)(_ENetHost*)> host_;
  Micros now_ = 0;
  Micros next_sweep_at_ = 0;
  std::size_t most_half_open_ = std::numeric_limits<std::size_t>::max();
  std::vector<std::optional<Micros>> half_open_since_;  // by peer
  Traffic traffic_;
};

}  // namespace handfast
