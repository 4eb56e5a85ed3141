#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "client/predict/event_filter.hpp"
#include "client/predict/ledger.hpp"
#include "client/predict/smoother.hpp"
#include "client/predict/tick_clock.hpp"
#include "common/net/link_model.hpp"
#include "server/input_timeline.hpp"
#include "server/snapshot_feed.hpp"
#include "tests/kit/scene.hpp"

namespace handfast {
namespace {

constexpr Micros kMs = 1000;

// The milliseconds at which each datagram arrived, when one is sent every millisecond.
std::vector<std::vector<int>> fates(const LinkProfile& profile, int count, std::uint64_t seed = 1) {
  LinkModel link{profile, seed};
  std::vector<std::vector<int>> arrivals(static_cast<std::size_t>(count));
  for (int ms = 0; ms < count + 1000; ++ms) {
    if (ms < count) link.send(ms * kMs, {.from = {static_cast<IpAddress>(ms)}});
    while (const auto got = link.receive(ms * kMs)) arrivals[got->from.address].push_back(ms);
  }
  return arrivals;
}

double share_with(const std::vector<std::vector<int>>& arrivals, std::size_t copies) {
  const auto count = std::ranges::count(arrivals, copies, &std::vector<int>::size);
  return static_cast<double>(count) / static_cast<double>(arrivals.size());
}

TEST(LinkModel, DelaysLosesAndDuplicatesAsItIsTold) {
  const LinkProfile profile{150, 20, 5, 0, 10};
  const auto arrivals = fates(profile, 20'000);
  EXPECT_NEAR(share_with(arrivals, 0), 0.05, 0.005);
  EXPECT_NEAR(share_with(arrivals, 2), 0.095, 0.01);
  std::vector<int> delays;
  for (std::size_t sent = 0; sent < arrivals.size(); ++sent) {
    for (const int arrived : arrivals[sent]) delays.push_back(arrived - static_cast<int>(sent));
  }
  EXPECT_NEAR(std::ranges::min(delays), 55, 1);
  EXPECT_NEAR(std::ranges::max(delays), 95, 1);
  EXPECT_EQ(fates(profile, 500), fates(profile, 500));
  EXPECT_NE(fates(profile, 500), fates(profile, 500, 2));
}

TEST(LinkModel, BurstsLoseTheSameShareInSpells) {
  const auto arrivals = fates({.loss_percent = 10, .burst_ms = 50}, 100'000);
  int spells = 0;
  for (std::size_t ms = 1; ms < arrivals.size(); ++ms) {
    spells += arrivals[ms].empty() && !arrivals[ms - 1].empty() ? 1 : 0;
  }
  EXPECT_NEAR(share_with(arrivals, 0), 0.10, 0.015);
  EXPECT_NEAR(share_with(arrivals, 0) * 100'000 / spells, 50, 7);
}

TEST(LinkModel, ReordersCutsOutAndOverflows) {
  EXPECT_TRUE(std::ranges::is_sorted(fates({.round_trip_ms = 50}, 100)));
  EXPECT_FALSE(std::ranges::is_sorted(fates({.round_trip_ms = 50, .reorder_percent = 10}, 100)));

  const auto arrivals = fates({.outage_every_s = 1, .outage_s = 0.25}, 2000);
  EXPECT_EQ(share_with(arrivals, 0), 0.25);
  EXPECT_TRUE(arrivals[1750].empty() && !arrivals[1749].empty());

  LinkModel link{{}, 1};
  for (std::size_t count = 0; count < LinkModel::kMaxInFlight + 9; ++count) link.send(0, {});
  std::size_t arrived = 0;
  while (link.receive(0)) ++arrived;
  EXPECT_EQ(arrived, LinkModel::kMaxInFlight);
}

const Input kRunning = next_input({}, {.stick = {4, 0}, .held = bit(Button::Hand)});
const Input kJumping =
    next_input(kRunning, {.stick = {4, 0}, .held = bit(Button::Hand), .tapped = bit(Button::Jump)});

TEST(InputTimeline, AppliesAnEarlyChangeOnItsTickAndALateOneOnTheNext) {
  InputTimeline timeline;
  timeline.receive({{12, kRunning}}, 12, 10);
  EXPECT_EQ(timeline.advance(11), Input{});
  EXPECT_EQ(timeline.advance(12), kRunning);
  EXPECT_EQ(timeline.advance(13), kRunning);
  EXPECT_EQ(timeline.advance(14), kRunning);
  timeline.receive({{12, kRunning}, {13, kJumping}}, 13, 14);
  EXPECT_EQ(timeline.schedule().back(), (InputChange{15, kJumping}));
  EXPECT_EQ(timeline.advance(15), kJumping);
}

TEST(InputTimeline, ARepeatedOrOvertakenMessageChangesNothing) {
  InputTimeline timeline;
  timeline.receive({{12, kRunning}, {13, kJumping}}, 13, 10);
  const auto revision = timeline.revision();
  timeline.receive({{12, kRunning}}, 12, 14);
  timeline.receive({{12, kRunning}, {13, kJumping}}, 20, 14);
  EXPECT_EQ(timeline.revision(), revision);
  EXPECT_EQ(timeline.advance(15), kJumping);
}

TEST(InputTimeline, ASilentPlayerCoastsThenRestsWithTheirGripHeld) {
  InputTimeline timeline;
  timeline.receive({{11, kRunning}}, 11, 10);
  for (Tick tick = 11; tick <= 41; ++tick) ASSERT_EQ(timeline.advance(tick), kRunning) << tick;
  const Input resting = timeline.advance(42);
  EXPECT_EQ(resting.stick, Stick{});
  EXPECT_TRUE(resting.holds(Button::Hand));
  EXPECT_TRUE(timeline.is_steered(69));
  EXPECT_FALSE(timeline.is_steered(70));

  timeline.receive({}, 45, 42);
  EXPECT_EQ(timeline.advance(43), kRunning);
}

TEST(InputTimeline, LeavingDropsWhatWasPlannedAndLetsGo) {
  InputTimeline timeline;
  timeline.receive({{11, kRunning}, {15, kJumping}}, 15, 10);
  timeline.advance(11);
  timeline.release(11);
  EXPECT_EQ(timeline.advance(15), Input{.presses = kRunning.presses});
}

// A server whose tick 0 is at time 0, with a round trip that the test can change.
struct ClockRig {
  TickClock clock;
  Micros now = 70'000 * kMs;  // past the first wrap of the stamps
  double position = 0;
  double fastest = 0;
  double slowest = 9;

  // Returns how many ticks early a message sent now arrives.
  double run(double seconds, int one_way_ms) {
    for (int frame = 0; frame < seconds * 50; ++frame) {
      now += 20 * kMs;
      if (frame % 5 == 0) {
        const Micros due = (now - one_way_ms * kMs) / (50 * kMs) * (50 * kMs);
        clock.observe(now, static_cast<Tick>(due * 60 / kMicrosPerSecond),
                      TickClock::stamp(due - (one_way_ms + 30) * kMs), 30);
      }
      const double before = std::exchange(position, clock.advance(now));
      if (before == 0) continue;
      fastest = std::max(fastest, (position - before) / 1.2);
      slowest = std::min(slowest, (position - before) / 1.2);
    }
    return position - static_cast<double>(now + one_way_ms * kMs) * 60 / kMicrosPerSecond;
  }
};

TEST(TickClock, SteersByAFewPercentToKeepItsMargin) {
  ClockRig rig;
  EXPECT_NEAR(rig.run(10, 50), 3.2, 0.2);
  EXPECT_NEAR(rig.run(15, 100), 3.2, 0.2);
  EXPECT_NEAR(rig.run(15, 20), 3.2, 0.2);
  EXPECT_LT(rig.fastest, 1.041);
  EXPECT_GT(rig.slowest, 0.959);
}

TEST(TickClock, IgnoresAHiccupButFollowsANewRouteAtOnce) {
  ClockRig rig;
  rig.run(10, 50);
  rig.run(0.1, 600);
  EXPECT_NEAR(rig.run(0.5, 50), 3.2, 0.2);
  EXPECT_NEAR(rig.run(0.5, 400), 3.2, 0.2);
}

TEST(EventFilter, AMovedEventComesOnceButAWrongGuessDoesNotUseItUp) {
  EventFilter filter;
  Events fresh;
  const auto jump_at = [](Tick tick) { return Events{{2, EventKind::Jumped, 1, tick}}; };
  for (const Tick tick : {100, 100, 95, 110}) filter.pass(jump_at(tick), fresh);
  EXPECT_EQ(fresh, jump_at(100));
  filter.pass(jump_at(200), fresh);
  EXPECT_EQ(fresh.size(), 2U);
}

Scene flat_scene() {
  return Scene{Picture{"................",  //
                       "................",  //
                       "..1...2.........",  //
                       "################"}};
}

TEST(Smoother, KeepsThePictureStillThenGlidesButShowsALongWayAtOnce) {
  const Scene scene = flat_scene();
  State moved = scene.state();
  moved.runners[0].body.position.x += 1_fx;
  moved.runners[1].body.position.x += 6_fx;
  Smoother smoother;
  EXPECT_EQ(smoother.absorb(scene.world(), scene.state(), moved), 6);
  EXPECT_EQ(smoother.offset(runner_entity(0)).x, -1);
  EXPECT_EQ(smoother.offset(runner_entity(1)).x, 0);
  smoother.glide(60 * kMs, moved, moved);
  EXPECT_NEAR(smoother.offset(runner_entity(0)).x, -0.5, 0.01);
  smoother.glide(1000 * kMs, moved, moved);
  EXPECT_EQ(smoother.offset(runner_entity(0)).x, 0);
}

// A feed and a ledger with nothing between them.
struct FeedRig {
  Scene scene = flat_scene();
  SnapshotFeed feed;
  Ledger ledger{std::make_shared<const World>(scene.world()), true};

  Snapshot next(Ticks ticks = kSnapshotInterval) {
    scene.hold(kPlayer1, kRight, ticks);
    Snapshot snapshot = feed.next(std::make_shared<Keyframe>(
        Keyframe{scene.state().tick, sheet_of(facts_of(scene.state())), hash_of(scene.state())}));
    snapshot.inputs.assign(ticks, {{scene.runner(0).input, scene.runner(1).input}});
    return snapshot;
  }
};

TEST(Ledger, CountsBothKindsOfDesyncAndRecovers) {
  using Verdict = Ledger::Verdict;
  FeedRig rig;
  const Snapshot first = rig.next();
  EXPECT_EQ(rig.ledger.enter(first), Verdict::Agreed);
  EXPECT_EQ(rig.ledger.enter(first), Verdict::Stale);
  rig.feed.acknowledge(rig.ledger.newest_baseline());

  Snapshot other_rules = rig.next();
  EXPECT_LT(other_rules.delta.size(), first.delta.size());
  other_rules.inputs[2].seats[0].stick.x = -4;
  EXPECT_EQ(rig.ledger.enter(other_rules), Verdict::Diverged);
  EXPECT_EQ(first_difference(rig.ledger.state(), rig.scene.state()), std::nullopt);

  Snapshot other_hash = rig.next();
  ++other_hash.hash;
  EXPECT_EQ(rig.ledger.enter(other_hash), Verdict::WrongHash);
  EXPECT_EQ(rig.ledger.enter(rig.next()), Verdict::Stale);
  rig.feed.acknowledge(rig.ledger.newest_baseline());
  EXPECT_EQ(rig.ledger.enter(rig.next()), Verdict::Agreed);
  EXPECT_EQ(first_difference(rig.ledger.state(), rig.scene.state()), std::nullopt);
}

TEST(Ledger, KeepsTheServersBaselineWhileAcknowledgementsAreLost) {
  FeedRig rig;
  ASSERT_EQ(rig.ledger.enter(rig.next()), Ledger::Verdict::Agreed);
  rig.feed.acknowledge(rig.ledger.newest_baseline());
  for (std::size_t count = 0; count < 2 * Ledger::kMaxBaselines; ++count) {
    ASSERT_EQ(rig.ledger.enter(rig.next(1)), Ledger::Verdict::Agreed) << count;
  }
}

}  // namespace
}  // namespace handfast
