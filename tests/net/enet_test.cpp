#include <enet/enet.h>

#include <cstdint>
#include <initializer_list>

#include "common/net/enet_screen.hpp"
#include "tests/net/puppet.hpp"

namespace handfast::test {
namespace {

Bytes joined(std::initializer_list<Bytes> parts) {
  Bytes whole;
  for (const Bytes& part : parts) {
    for (const std::uint8_t byte : part) whole.push_back(byte);
  }
  return whole;
}

Bytes two(unsigned number) {
  return {static_cast<std::uint8_t>(number >> 8U), static_cast<std::uint8_t>(number)};
}

Bytes four(unsigned number) { return joined({two(number >> 16U), two(number)}); }

// Each of these carries one byte, on channel 1.
Bytes reliable(unsigned sequence) {
  return joined({{ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 1}, two(sequence), two(1), {0}});
}

Bytes fragment(std::uint8_t kind, unsigned count, unsigned total_bytes) {
  return joined(
      {{kind, 1}, two(2), two(2), two(1), four(count), four(0), four(total_bytes), four(0), {0}});
}

// Writes ENet's own commands, as no ENet would.
class RawEnet : public BadClient {
 protected:
  // A packet that is not sealed follows them, which the server counts if ENet reads that far.
  bool reaches_enet(const Bytes& commands) {
    const PeerId peer = lab.server().lobby().find_room("main")->peer_in(0).value();
    const int socket = lab.server().host().endpoint_of(peer).port;
    const Bytes witness =
        joined({{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED, 1}, two(0), two(++group_), two(1), {0}});
    const auto before = lab.server().counts().malformed;
    for (unsigned session = 0; session < 4; ++session) {
      const Bytes header = two(session << ENET_PROTOCOL_HEADER_SESSION_SHIFT | peer);
      lab.network().send(socket, {kLoopback, kDefaultPort}, joined({header, commands, witness}));
    }
    lab.run_for(0.1);
    return lab.server().counts().malformed > before;
  }

 private:
  unsigned group_ = 100;
};

TEST_F(RawEnet, WhatWouldPileUpOutsideItsLimitNeverReachesIt) {
  take_a_seat();
  EXPECT_TRUE(reaches_enet(reliable(9)));
  // It would get a bit for each fragment: 128 KiB.
  EXPECT_FALSE(reaches_enet(fragment(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1U << 20U, 1)));
  EXPECT_FALSE(reaches_enet(fragment(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 2, 1000)));
  Bytes many;
  for (unsigned sequence = 10; sequence < 50; ++sequence) many = joined({many, reliable(sequence)});
  EXPECT_FALSE(reaches_enet(many));
}

TEST(EnetScreen, CutsOutWhatIsFarAheadAndKeepsTheRest) {
  std::array<ENetChannel, 2> channels{};
  ENetHost host{};
  ENetPeer peer{};
  peer.host = &host;
  peer.state = ENET_PEER_STATE_CONNECTED;
  peer.channels = channels.data();
  peer.channelCount = channels.size();
  host.peers = &peer;
  host.peerCount = 1;
  host.maximumWaitingData = 4 * kMaxClientPacketBytes;

  Bytes datagram = joined({two(0), reliable(9000), reliable(1), reliable(65), reliable(64)});
  host.receivedData = datagram.data();
  host.receivedDataLength = datagram.size();
  ASSERT_TRUE(screen_datagram(host));
  datagram.resize(host.receivedDataLength);
  EXPECT_EQ(datagram, joined({two(0), reliable(1), reliable(64)}));
}

// ENet ends its pass at each, and takes an empty one for the end of the queue.
TEST_F(RawEnet, EmptyAndOversizedDatagramsDoNotHoldUpThoseBehindThem) {
  const int socket = lab.network().open();
  Host host = Host::listen({kAnyAddress, kDefaultPort + 1}, 1, 1).value();
  const Endpoint to = host.endpoint();
  for (int count = 0; count < 100; ++count) {
    lab.network().send(socket, to, {});
    lab.network().send(socket, to, Bytes(5000));
  }
  lab.network().send(socket, to, Bytes(1));
  host.receive(lab.now(), [](const HostEvent& /*event*/) {});
  EXPECT_GT(host.traffic().bytes_in, 0U);
}

}  // namespace
}  // namespace handfast::test
