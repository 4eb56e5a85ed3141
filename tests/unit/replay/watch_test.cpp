#include <gmock/gmock.h>

#include "client/watch/remote.hpp"
#include "common/os/files.hpp"
#include "common/replay/framing.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/replay/take.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

constexpr Intent kRight{.stick = {Stick::kFull, 0}};
constexpr Intent kLeft{.stick = {-Stick::kFull, 0}};
constexpr Intent kUp{.stick = {0, -Stick::kFull}};
constexpr Intent kDown{.stick = {0, Stick::kFull}};
constexpr Intent kJump{.tapped = bit(Button::Jump)};

class Watching : public testing::Test {
 protected:
  Watching() { open(records_of(*take.world, take.frames)); }

  void open(const Bytes& records) {
    Bytes file = replay::preamble();
    append(file, records);
    ASSERT_TRUE(os::write_file(scratch / "game.replay", file));
    session = ReplaySession::open(scratch / "game.replay").value();
    session->advance(now, {});
  }

  // At 50 frames a second.
  void hold(const Intent& intent, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      now += kMicrosPerSecond / 50;
      remote.apply(intent, now, *session);
      session->advance(now, {});
      heard.insert(heard.end(), session->fresh_events().begin(), session->fresh_events().end());
      if (session->has_jumped()) ++cuts;
    }
  }

  // It takes no time.
  void tap(const Intent& intent) {
    remote.apply(intent, now, *session);
    remote.apply({}, now, *session);
  }

  Take take{900};
  Scratch scratch;
  std::unique_ptr<ReplaySession> session;
  Remote remote;
  Micros now = 0;
  Events heard;
  int cuts = 0;
};

TEST_F(Watching, ShowsEveryStateInTimeAndEveryEventOnce) {
  for (std::size_t second = 1; second < 15; ++second) {
    hold({}, 50);
    ASSERT_EQ(first_difference(session->current(), take.states[60 * second]), std::nullopt);
    ASSERT_EQ(first_difference(session->previous(), take.states[60 * second - 1]), std::nullopt);
  }
  hold({}, 100);
  Events happened;
  for (const auto& frame : take.frames) {
    happened.insert(happened.end(), frame.events.begin(), frame.events.end());
  }
  ASSERT_FALSE(happened.empty());
  EXPECT_EQ(heard, happened);
  EXPECT_EQ(cuts, 0);
}

TEST_F(Watching, ASeekRecallsTheEventsThatPlayingUpToItWouldHave) {
  hold({}, 400);
  const Events played{session->recent_events().begin(), session->recent_events().end()};
  ASSERT_FALSE(played.empty());
  EXPECT_GT(played.front().tick + RecentEvents::kSpan, session->current().tick);
  const std::int64_t here = session->position();
  for (const std::int64_t elsewhere : {std::int64_t{0}, here + 1, here + 300}) {
    session->seek(elsewhere);
    session->seek(here);
    EXPECT_THAT(session->recent_events(), testing::ElementsAreArray(played));
  }
}

TEST_F(Watching, ShowsWhatWasRecordedThoughTheRulesWouldNeverDoIt) {
  State floating = take.states[1];
  floating.runners[0].body.position.y -= 3_fx;
  take.frames[1].facts = facts_of(floating);
  open(records_of(*take.world, take.frames));
  hold({}, 1);
  EXPECT_EQ(first_difference(session->previous(), floating), std::nullopt);
}

TEST_F(Watching, PassesOverFieldsThatTheRulesNoLongerHave) {
  for (auto& frame : take.frames) frame.facts.push_back({kFirstObjectEntity + 500, 9000, 7});
  open(records_of(*take.world, take.frames));
  hold({}, 50);
  EXPECT_EQ(first_difference(session->current(), take.states[60]), std::nullopt);
}

TEST_F(Watching, PausesAtTheEndAndThenBeginsAgain) {
  hold({}, 800);
  EXPECT_TRUE(session->is_paused());
  EXPECT_EQ(session->position(), 899);
  tap(kJump);
  hold({}, 50);
  EXPECT_EQ(session->position(), 60);
}

TEST_F(Watching, SeeksToAnyFrameWithACutAndNoEvents) {
  tap(kJump);
  for (const std::int64_t position : {899, 0, 59, 600, 60, 431}) {
    cuts = 0;
    session->seek(position);
    hold({}, 3);
    EXPECT_EQ(first_difference(session->current(), take.states[position]), std::nullopt);
    EXPECT_EQ(cuts, 1);
  }
  EXPECT_TRUE(heard.empty());
  session->seek(-5);
  EXPECT_EQ(session->position(), 0);
  session->seek(5000);
  EXPECT_EQ(session->position(), 899);
}

TEST_F(Watching, SteeringSeeksBySecondsOrByOneTickWhilePaused) {
  tap(kRight);
  EXPECT_EQ(session->position(), 300);
  tap(kJump);
  hold(kLeft, 10);
  EXPECT_EQ(session->position(), 299);
  hold(kLeft, 50);
  EXPECT_EQ(session->position(), 279);
  tap({.command = Command::Respawn});
  tap({.stick = kRight.stick, .held = bit(Button::Hand)});
  EXPECT_EQ(session->position(), 60);
}

TEST_F(Watching, SpeedRunsFromATenthToEightTimes) {
  hold(kUp, 50);
  EXPECT_EQ(session->position(), 120);
  for (int taps = 0; taps < 9; ++taps) tap(kUp);
  hold({}, 50);
  EXPECT_EQ(session->position(), 600);
  for (int taps = 0; taps < 9; ++taps) tap(kDown);
  hold({}, 50);
  EXPECT_EQ(session->position(), 606);
  hold({}, 1);
  EXPECT_NEAR(session->between(), 0.12, 0.001);
}

TEST_F(Watching, TheCameraFollowsWhoeverIsPlayedUntilOneIsChosen) {
  State state = take.states.back();
  const auto followed = [&] {
    return std::pair{remote.follows(state, 0), remote.follows(state, 1)};
  };
  EXPECT_EQ(followed(), std::pair(true, true));
  state.runners[0].presence = Presence::Empty;
  EXPECT_EQ(followed(), std::pair(false, true));
  tap({.tapped = bit(Button::Throw)});
  EXPECT_EQ(followed(), std::pair(true, false));
}

TEST_F(Watching, ASecondGameInAnotherWorldFollowsWithACut) {
  const Take first{60};
  const Take second{120, small_world(20)};
  Bytes records = records_of(*first.world, first.frames);
  append(records, records_of(*second.world, second.frames));
  open(records);
  hold({}, 100);
  EXPECT_EQ(cuts, 1);
  EXPECT_EQ(first_difference(session->current(), second.states[60]), std::nullopt);
  EXPECT_EQ(session->world()->street(0).size, second.world->street(0).size);
  session->seek(0);
  EXPECT_EQ(session->world()->street(0).size, first.world->street(0).size);
}

TEST_F(Watching, AFrameThatDoesNotFitItsWorldEndsItWithTheCause) {
  take.frames[100].events.push_back({.place = {.street = 9}});
  open(records_of(*take.world, take.frames));
  hold({}, 200);
  EXPECT_EQ(session->position(), 99);
  EXPECT_EQ(session->status().phase, Phase::Failed);
  EXPECT_THAT(session->status().failure, HasSubstr("game.replay: an event is on no street"));
}

TEST(KeptReplay, StillPlaysToItsEnd) {
  const auto opened = ReplaySession::open(source_path("tests/fixtures/first-street.replay"));
  ASSERT_TRUE(opened) << opened.error().message;
  ReplaySession& session = **opened;
  for (Micros now = 0; !session.is_paused(); now += kMicrosPerSecond / 10) session.advance(now, {});
  EXPECT_EQ(session.status().failure, "");
  EXPECT_EQ(session.position(), session.last_position());
  EXPECT_GT(session.current().count(EventKind::Threw), 0U);
  EXPECT_GT(session.current().count(EventKind::Caught), 0U);
}

}  // namespace
}  // namespace handfast::test
