#pragma once

#include <functional>
#include <optional>

#include "common/base/random.hpp"
#include "common/net/control.hpp"
#include "common/net/handshake.hpp"
#include "common/net/host.hpp"
#include "common/net/sealed_link.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {

// Either end of a connection, which sends just what the test tells it to.
struct Puppet {
  Host host;
  std::function<void(ByteView)> on_plain;
  std::function<void(Channel, const Bytes&)> on_sealed;
  std::optional<SealedLink> link;
  bool is_connected = false;
  PeerId peer = 0;

  void frame(Micros now) {
    host.receive(now, [&](const HostEvent& event) {
      if (event.kind != HostEvent::Kind::Received) {
        is_connected = event.kind == HostEvent::Kind::Connected;
        peer = event.peer;
        link.reset();
      } else if (!link) {
        on_plain(event.packet);
      } else if (Bytes message; link->open(event.channel, event.packet, message) == Opened::Fresh) {
        if (on_sealed) on_sealed(event.channel, message);
      }
    });
    host.flush();
  }

  void send(Channel channel, ByteView message) {
    Bytes packet;
    link->seal(channel, message, packet);
    host.send(peer, channel, packet);
  }
  void send(const Control& control) { send(Channel::Control, encode_control(control)); }
};

// A client that says what it likes, on a server where someone plays undisturbed in another room.
class BadClient : public Rig {
 protected:
  void SetUp() override {
    serve(options);
    bystander = &join({.room = "next door"});
    connect();
  }

  void connect() {
    if (puppet) lab.set_frame(machine, {});
    machine = lab.network().add_machine(kNear);
    lab.network().enter(machine);
    puppet.emplace(Puppet{Host::connect({kLoopback, kDefaultPort}).value()});
    lab.set_frame(machine, [this](Micros now) { puppet->frame(now); });
    ASSERT_TRUE(lab.run_until([&] { return puppet->is_connected; }, 1));
  }

  void TearDown() override {
    EXPECT_EQ(bystander->phase(), Phase::Playing);
    const OnlineCounts counts = bystander->session->counts();
    EXPECT_EQ(counts.desyncs + counts.reconnects + counts.malformed, 0U);
    EXPECT_EQ(bystander->self().input, Input{});
    EXPECT_NEAR(bystander->session->confirmed().tick, static_cast<double>(lab.now()) * 60e-6, 20);
  }

  void take_a_seat(const Join& asked = {"main", random_key()}) {
    const ClientHandshake handshake;
    puppet->on_plain = [&](ByteView reply) { puppet->link = handshake.finish(reply).value().link; };
    puppet->host.send(0, Channel::Control, handshake.hello());
    ASSERT_TRUE(lab.run_until([&] { return puppet->link.has_value(); }, 1));
    puppet->send(asked);
    lab.run_for(0.2);
  }

  ServerOptions options;
  Player* bystander = nullptr;
  MachineId machine = 0;
  std::optional<Puppet> puppet;
  Random random{5};
};

}  // namespace handfast::test
