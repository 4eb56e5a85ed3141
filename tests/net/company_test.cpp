#include <future>

#include "client/predict/offline_session.hpp"
#include "common/net/pace.hpp"
#include "tests/kit/crate_street.hpp"
#include "tests/net/rig.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

using GameSpeed = Rig;

// Counts the ticks on which the server did not apply what this player pressed.
struct LateInputs final : SessionObserver {
  std::map<Tick, Input> pressed;
  int late = 0;
  int ticks = 0;

  void on_predicted(const State& state, const TickInputs& inputs) override {
    pressed[state.tick] = inputs.seats[0];
  }
  void on_confirmed(const State& state, std::span<const TickInputs> inputs,
                    std::span<const Event> /*events*/) override {
    Tick tick = state.tick - static_cast<Ticks>(inputs.size());
    for (const TickInputs& applied : inputs) {
      const auto own = pressed.find(++tick);
      ++ticks;
      if (own != pressed.end() && own->second != applied.seats[0]) ++late;
    }
  }
};

TEST_F(GameSpeed, TheClockFollowsEachChangeSoThatInputsStayOnTime) {
  constexpr LinkProfile kSteadyButFar{.round_trip_ms = 150, .jitter_ms = 20};
  serve({}, crate_street());
  LateInputs watch;
  Player& player = join({.observer = &watch}, kSteadyButFar);
  Player& partner = join({}, kSteadyButFar);
  lab.run_for(3);
  const OnlineSession& session = *player.session;
  std::vector<double> strides;
  double shown_before = 0;
  player.after_frame = [&] {
    player.intent.stick.x = session.current().tick % 4 < 2 ? 1 : -1;
    const double shown = session.current().tick + double{session.between()};
    strides.push_back(shown - std::exchange(shown_before, shown));
  };
  watch.late = watch.ticks = 0;

  for (Player* chooser : {&player, &partner}) {
    for (const int slowdown : {3, 1, 2, 0}) {
      chooser->intent.assists.slowdown = static_cast<std::uint8_t>(slowdown);
      lab.run_for(1);
      strides.clear();
      lab.run_for(3);
      const double stride = speed_percent(chooser->intent.assists.slowdown) / 100.0;
      EXPECT_THAT(strides, testing::Each(testing::DoubleNear(stride, 0.05))) << slowdown;
      EXPECT_NEAR(session.link_quality()->round_trip_ms, 150, 30);
    }
  }
  EXPECT_GT(watch.ticks, 1000);
  EXPECT_LT(watch.late, watch.ticks / 100);
  EXPECT_EQ(session.counts().desyncs, 0U);
  player.session.reset();
}

TEST(OfflineSpeed, IsThatOfTheSlowerPlayerWhoIsHere) {
  const auto world = crate_street();
  for (const Presence presence : {Presence::Here, Presence::Away}) {
    OfflineSession session{world, world->start()};
    session.set_presence(1, presence);
    for (int frame = 0; frame <= 1000; ++frame) {
      session.advance(frame * kMicrosPerSecond / 100, [](Seat seat, const State&) {
        return Intent{.assists = {.slowdown = static_cast<std::uint8_t>(seat + 1)}};
      });
      ASSERT_TRUE(session.between() > 0 && session.between() <= 1);
    }
    EXPECT_EQ(session.current().tick, presence == Presence::Here ? 401U : 481U);
  }
}

class StandingIn : public Rig {
 protected:
  // A solo game, some way in, is turned into a hosted one.
  void SetUp() override {
    const auto world = crate_street();
    OfflineSession solo{world, world->start()};
    for (int frame = 0; frame < 240; ++frame) {
      solo.advance(frame * kMicrosPerSecond / 60, [&](Seat, const State&) {
        return frame < 90 ? kPushing
                          : Intent{.tapped = frame == 130 ? bit(Button::Jump) : Buttons{}};
      });
    }
    stood = solo.current();
    serve({.only_room = "Pale Arch", .first_state = stood}, world);
    host = &join({.seat = 1, .stands_in = true});
    lab.run_for(0.5);
  }

  [[nodiscard]] bool host_plays_both(double seconds) {
    return lab.run_until([&] { return host->session->plays(0); }, seconds);
  }

  // From where the other runner stands, when the host alone steers left.
  double way_run_by_other_seat() {
    const Fixed before = host->partner().body.position.x;
    host->intent.stick.x = -Stick::kFull;
    lab.run_for(0.3);
    host->intent = {};
    lab.run_for(1);
    return (before - host->partner().body.position.x).to_double();
  }

  State stood;
  Player* host = nullptr;
};

TEST_F(StandingIn, GoesOnWhereTheSoloGameStoodAndPredictsBothRunnersExactly) {
  const OnlineSession& session = *host->session;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    EXPECT_EQ(session.confirmed().runners[seat].body.place(), stood.runners[seat].body.place());
  }
  EXPECT_EQ(session.confirmed().count(EventKind::Jumped), stood.count(EventKind::Jumped));
  EXPECT_EQ(host->partner().presence, Presence::Away);
  EXPECT_GT(way_run_by_other_seat(), 1);
  EXPECT_EQ(session.link_quality()->corrections, 0U);
}

TEST_F(StandingIn, YieldsToAFriendAndComesBackWhenTheyLeave) {
  Player& guest = join({.room = "whichever"});
  lab.run_for(0.5);
  ASSERT_EQ(guest.session->seat(), 0U);
  EXPECT_EQ(guest.self().body.place(), stood.runners[0].body.place());
  EXPECT_FALSE(host->session->plays(0));
  EXPECT_EQ(way_run_by_other_seat(), 0);

  guest.session.reset();
  ASSERT_TRUE(host_plays_both(1));
  EXPECT_GT(way_run_by_other_seat(), 1);
  EXPECT_EQ(host->session->confirmed().count(EventKind::Jumped), stood.count(EventKind::Jumped));
  EXPECT_EQ(host->session->counts().desyncs, 0U);
}

TEST_F(StandingIn, PlaysAHeldSeatUntilItsPlayerIsBack) {
  Player& guest = join();
  set_link(guest, kCut);
  ASSERT_TRUE(host_plays_both(15));
  EXPECT_GT(way_run_by_other_seat(), 1);
  set_link(guest, kNear);
  ASSERT_TRUE(reaches(guest, Phase::Playing));
  lab.run_for(0.5);
  EXPECT_FALSE(host->session->plays(0));
  EXPECT_EQ(host->partner().presence, Presence::Here);
}

using Connecting = Rig;

TEST_F(Connecting, ANameServerThatNeverAnswersBlocksNeitherFramesNorCancelling) {
  std::promise<void> answer;
  const Resolver stuck = [answered = answer.get_future().share()](const std::string&) {
    answered.wait();
    return Result<IpAddress>{kLoopback};
  };
  Player& player = join({.address = "far.test", .resolver = stuck});
  EXPECT_EQ(player.session->failure_kind(), FailureKind::UnknownHost);
  EXPECT_THAT(player.failure(), HasSubstr("no name server has answered for 'far.test'"));

  player.session = OnlineSession::open({.address = "far.test", .resolver = stuck}).value();
  lab.run_for(1);
  EXPECT_EQ(player.phase(), Phase::Connecting);
  player.session.reset();
  answer.set_value();
}

TEST_F(Connecting, RecentEventsAreThoseThatReallyHappened) {
  serve({}, crate_street());
  Player& jumper = join({}, kFar);
  const Player& watcher = join({}, kFar);
  const auto jumps = [&] {
    return std::ranges::count(watcher.session->recent_events(), EventKind::Jumped, &Event::kind);
  };
  lab.run_for(1);
  jumper.intent.tapped = bit(Button::Jump);
  lab.run_for(1.5);
  EXPECT_EQ(jumps(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(watcher.session->recent_events(), {}, &Event::tick));
  lab.run_for(1.5);
  EXPECT_EQ(jumps(), 0);
}

}  // namespace
}  // namespace handfast::test
