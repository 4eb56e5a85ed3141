// What keeps a server cheap, whether it is nearly empty or full, must not show in play.

#include <cstddef>
#include <vector>

#include "common/sim/step.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {
namespace {

using testing::ElementsAre;

TEST(Crowd, AStallLeavesARoomSendingSnapshotsOnItsOwnBeats) {
  Room room{"main", yard(), initial_state(*yard(), yard()->start()), {}};
  const Tick first = room.state().tick;
  room.attach(0, 0, "");
  room.receive(0, {}, 0);
  std::vector<Ticks> sent_after;
  const SendMessage send = [&](PeerId, Channel channel, ByteView) {
    if (channel == Channel::Snapshots) sent_after.push_back(room.state().tick - first);
  };

  for (Ticks beats = 1; beats <= 30; ++beats) {
    room.beat(0);
    if (beats < 10 || beats >= 20) room.send_due(send);
  }

  EXPECT_THAT(sent_after, ElementsAre(6, 20, 24, 30));
}

TEST(Crowd, AllWhoKnockAtOnceAreLetInAtOnceAndSoAreThoseAfterThem) {
  constexpr std::size_t kSlots = 40;
  FakeNetwork network{1};
  Host server = Host::listen({kAnyAddress, kDefaultPort}, kSlots, kSlots).value();
  Micros now = 0;
  for (int wave = 0; wave < 2; ++wave) {
    std::vector<Host> clients;
    while (clients.size() <= kSlots) {
      clients.push_back(Host::connect({kLoopback, kDefaultPort}).value());
    }
    std::vector<PeerId> connected;
    // Too soon for anyone to have asked twice.
    for (int turn = 0; turn < 3; ++turn, now += 1000) {
      for (Host& client : clients) client.receive(now, [](const HostEvent&) {});
      server.receive(now, [&](const HostEvent& event) { connected.push_back(event.peer); });
    }
    EXPECT_EQ(connected.size(), kSlots);

    for (const PeerId peer : connected) server.drop(peer);
    now += kMicrosPerSecond;
  }
}

}  // namespace
}  // namespace handfast::test
