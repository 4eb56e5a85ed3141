// What keeps a server cheap, whether it is nearly empty or full, must not show in play.

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/base/random.hpp"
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

constexpr Tick kFirstBeat = 2;  // a new room is at tick 1

// Both players change their minds now and then.
void steer(Room& room, Random& random, Tick now, std::array<Input, kSeats>& inputs) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (now > kFirstBeat && !random.percent(6)) continue;
    const auto way = static_cast<std::int8_t>(random.between(-4, 4));
    inputs[seat] = next_input(inputs[seat], {.stick = {way, 0}});
    room.receive(seat, {.through = now + 2, .changes = {{now + 2, inputs[seat]}}}, 0);
  }
}

TEST(Crowd, ARoomThatSimulatesOnlyWhenAskedSendsAndShowsTheSameAsOneThatIsWatched) {
  const auto play = [](RoomObserver* observer) {
    Room room{"main", yard(), initial_state(*yard(), yard()->start()), {.observer = observer}};
    room.attach(0, 0, "");
    room.attach(1, 1, "");
    Random random{1};
    std::array<Input, kSeats> inputs;
    std::vector<Bytes> sent;
    std::vector<Facts> shown;
    Ticks most_behind = 0;
    for (Tick now = kFirstBeat; now <= 600; ++now) {
      steer(room, random, now, inputs);
      room.beat(0);
      room.send_due([&](PeerId, Channel, ByteView it) { sent.emplace_back(it.begin(), it.end()); });
      most_behind = std::max(most_behind, now - room.recent_state().tick);
      if (now % 47 == 0) shown.push_back(facts_of(room.state()));
    }
    return std::pair{std::pair{sent, shown}, most_behind};
  };
  RoomObserver watcher;
  const auto [watched, watched_behind] = play(&watcher);
  const auto [unwatched, unwatched_behind] = play(nullptr);

  EXPECT_TRUE(unwatched == watched);
  EXPECT_EQ(watched_behind, 0);
  EXPECT_EQ(unwatched_behind, kSnapshotInterval - 1);
}

TEST(Crowd, ARoomSendsNothingOnTheBeatsThatItSaysCanWait) {
  Room room{"main", yard(), initial_state(*yard(), yard()->start()), {}};
  room.attach(0, 0, "");
  room.attach(1, 1, "");
  Random random{1};
  std::array<Input, kSeats> inputs;
  int put_off = 0;
  for (Tick now = kFirstBeat; now <= 600; ++now) {
    // A player who has gone quiet is stopped without notice, so these two never do.
    for (Seat seat = 0; seat < kSeats; ++seat) room.receive(seat, {.through = now + 1}, 0);
    steer(room, random, now, inputs);
    room.send_due([](PeerId, Channel, ByteView) {});
    const bool can_wait = room.beats_until_it_sends() > 1;
    room.beat(0);
    room.send_due([&](PeerId, Channel, ByteView) { EXPECT_FALSE(can_wait) << "tick " << now; });
    put_off += can_wait ? 1 : 0;
  }
  EXPECT_GT(put_off, 300);
}

using SleepingServer = Rig;

TEST_F(SleepingServer, IsLateOnlyIfItMissesADuty) {
  serve();
  join();
  lab.run_for(1);
  Server& server = lab.server();
  const ServerCounts before = server.counts();
  for (int wake = 0; wake < 5; ++wake) server.advance(server.next_duty_at().value() + 1);
  EXPECT_GT(server.counts().beats, before.beats + 4 * kSnapshotInterval);
  EXPECT_EQ(server.counts().overruns, before.overruns);

  server.advance(server.next_duty_at().value() + kMicrosPerSecond / 50);
  EXPECT_EQ(server.counts().overruns, before.overruns + kSnapshotInterval);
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
