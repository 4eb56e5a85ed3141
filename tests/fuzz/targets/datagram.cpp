// Raw datagrams, below the seal, to either end of a connection. Each part is a Cue.

#include <enet/enet.h>

#include <algorithm>

#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/puppet.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/lab/fake_network.hpp"

namespace handfast::fuzz {
namespace {

enum Verb : std::uint8_t { FromClient, FromStranger, FromServer, Wait, VerbCount };

constexpr std::size_t kMostCues = 48;
constexpr std::size_t kPeers = 2 * kMostCues;  // so that strangers cannot fill the server
constexpr Endpoint kServer{kLoopback, kDefaultPort};
constexpr int kRoundTrips = 3;

class Wire {
 public:
  Wire() { connect(); }

  void follow(const Cue& cue) {
    const Endpoint client = network_.endpoint_of(client_socket_);
    switch (cue.verb % VerbCount) {
      case FromClient: network_.send(client_socket_, kServer, cue.payload); break;
      case FromStranger: network_.send(stranger_socket_, kServer, cue.payload); break;
      case FromServer: network_.send(server_socket_, client, cue.payload); break;
      default: return cue.wait([&](Micros time) { pass(time); });
    }
    pass(0);
  }

  [[nodiscard]] int packets_heard() const { return packets_heard_; }

  [[nodiscard]] bool serves_a_newcomer() {
    client_ = must(Host::connect(kServer));
    connect();
    const int before = packets_heard_;
    client_.send(0, Channel::Control, Bytes{1});
    for (int trip = 0; trip < kRoundTrips; ++trip) pass(0);
    return packets_heard_ > before;
  }

 private:
  void connect() {
    for (int trip = 0; trip < kRoundTrips; ++trip) pass(0);
  }

  void pass(Micros time) {
    now_ += time;
    listen(server_, kMaxClientPacketBytes);
    listen(client_, kMaxServerPacketBytes);
  }

  void listen(Host& host, std::size_t most_bytes) {
    network_.advance(now_);
    host.receive(now_, [&](const HostEvent& event) {
      if (event.kind != HostEvent::Kind::Received) return;
      require(static_cast<std::size_t>(event.channel) < kChannelCount, "the channel exists");
      require(event.packet.size() <= most_bytes, "a packet is within the limit");
      ++packets_heard_;
    });
    host.flush();
  }

  FakeNetwork network_{1};
  Micros now_ = kMicrosPerSecond;
  // The network numbers its sockets in turn.
  int stranger_socket_ = network_.open();
  Host server_ = must(Host::listen(kServer, kPeers, kPeers));
  int server_socket_ = stranger_socket_ + 1;
  Host client_ = must(Host::connect(kServer));
  int client_socket_ = stranger_socket_ + 2;
  int packets_heard_ = 0;
};

int packets_from(ByteView input) {
  std::vector<Bytes> parts = parts_of(input);
  parts.resize(std::min(parts.size(), kMostCues));
  Wire wire;
  for (const Bytes& part : parts) wire.follow(Cue::from(part));
  const int heard = wire.packets_heard();
  require(wire.serves_a_newcomer(), "the server still serves");
  return heard;
}

void run(ByteView input) { packets_from(input); }

Bytes two(unsigned number) {
  return {static_cast<std::uint8_t>(number >> 8U), static_cast<std::uint8_t>(number)};
}

Bytes four(unsigned number) { return two(number >> 16U) + two(number); }

Bytes command(unsigned kind, unsigned sequence, ByteView rest) {
  return Bytes{static_cast<std::uint8_t>(kind), 1} + two(sequence) + rest;
}

Bytes reliable(unsigned sequence) {
  constexpr unsigned kKind =
      ENET_PROTOCOL_COMMAND_SEND_RELIABLE | unsigned{ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE};
  return command(kKind, sequence, two(2) + Bytes{7, 8});
}

// One of the two halves of a packet.
Bytes fragment(unsigned number) {
  constexpr unsigned kHalf = 600;
  return command(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1 + number,
                 two(1) + two(kHalf) + four(2) + four(number) + four(2 * kHalf) +
                     four(number * kHalf) + Bytes(kHalf));
}

Bytes datagram(Verb from, const Bytes& commands, unsigned peer = 0) {
  const Bytes header = two(ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | peer) + two(1000);
  return Cue{from, 0, 0, 0, header + commands}.part();
}

std::vector<Bytes> seeds() {
  const Bytes unsequenced =
      command(ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED, 0, two(1) + two(1) + Bytes{9});
  const Bytes goodbye = command(ENET_PROTOCOL_COMMAND_DISCONNECT, 2, four(0));
  const Bytes hello =
      command(ENET_PROTOCOL_COMMAND_CONNECT, 1,
              two(0) + two(0xFFFF) + four(kMtu) + four(4096) + four(kChannelCount) + Bytes(28, 1));
  const Bytes wait = Cue{Wait, 0, 0, 6}.part();
  std::vector<Bytes> all;
  for (const Verb from : {FromClient, FromServer}) {
    all.push_back(datagram(from, reliable(9000) + reliable(2) + reliable(1) + unsequenced));
    all.push_back(joined({datagram(from, fragment(1)), wait, datagram(from, fragment(0))}));
    all.push_back(joined({datagram(from, unsequenced), datagram(from, goodbye), wait}));
  }
  for (const Bytes& seed : all) require(packets_from(seed) > 0, "a seed is heard");
  all.push_back(joined(
      {datagram(FromStranger, hello, ENET_PROTOCOL_MAXIMUM_PEER_ID), Cue{Wait, 0, 0, 200}.part()}));
  return all;
}

}  // namespace

const Target datagram_target{"datagram", run, seeds};

}  // namespace handfast::fuzz
