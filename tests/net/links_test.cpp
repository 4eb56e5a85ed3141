#include <array>
#include <cstdint>

#include "tests/net/played.hpp"

namespace handfast::testkit {
namespace {

using Links = Played;

TEST_F(Links, OnesOwnJumpShowsOnTheNextTickAndIsNeverCorrected) {
  serve();
  Player player = arrive({}, {.round_trip_ms = 300});
  pass(2);
  const std::uint32_t before = player.shown().tick();
  player.hold(kJump);
  game->wait_until([&] { return player.shown().tick() > before; }, Seconds{1});
  EXPECT_EQ(player.shown().count("jumped"), 1U);
  pass(2);
  EXPECT_EQ(player.confirmed().count("jumped"), 1U);
  EXPECT_EQ(player.corrections(), 0U);
}

TEST_F(Links, APressDuringAGapIsDelayedButNotLost) {
  serve();
  Player player = arrive();
  pass(1);
  player.set_links(kCut, kNear);
  player.tap(kJump);
  pass(0.4);
  EXPECT_EQ(player.confirmed().count("jumped"), 0U);
  player.set_link(kNear);
  pass(1);
  EXPECT_EQ(player.confirmed().count("jumped"), 1U);
}

TEST_F(Links, MeasuresItsLinkAndKeepsAMarginOfTheJitterAndThreeTicks) {
  serve();
  const Player player = arrive({}, kVeryFar);
  Link sum;
  double margin_ticks = 0;
  constexpr int kSamples = 30;
  pass(5);
  for (int sample = 0; sample < kSamples; ++sample) {
    pass(2);
    const Connection measured = player.connection();
    sum.round_trip_ms += measured.link.round_trip_ms;
    sum.jitter_ms += measured.link.jitter_ms;
    sum.loss_percent += measured.link.loss_percent;
    margin_ticks += measured.margin_ticks;
  }
  EXPECT_NEAR(sum.round_trip_ms / kSamples, 310, 15);
  EXPECT_NEAR(sum.jitter_ms / kSamples, 40, 8);
  EXPECT_NEAR(sum.loss_percent / kSamples, 10, 4);
  EXPECT_NEAR(margin_ticks / kSamples, 3 + 2.4, 0.5);
}

TEST_F(Links, FiveChangesASecondStayWithinTheByteBudget) {
  serve();
  std::array players{arrive({}, kFar), arrive({}, kFar)};
  const Connection before = players[0].connection();
  constexpr int kSeconds = 60;
  for (int change = 0; change < 5 * kSeconds; ++change) {
    for (Player& player : players) {
      player.hold((change % 4 < 2 ? kRight : kLeft) | (change % 2 == 0 ? kJump : kNothing));
      pass(0.1);
    }
  }
  const Connection after = players[0].connection();
  // What was lost on the way down was sent too.
  EXPECT_LT(static_cast<double>(after.bytes_down - before.bytes_down) / 0.95, 4000 * kSeconds);
  EXPECT_LT(after.bytes_up - before.bytes_up, 3000U * kSeconds);
}

TEST_F(Links, SteadyHeavyLossNeverEndsTheConnection) {
  serve();
  Player player = arrive({.is_light = true}, kVeryFar);
  player.set_link({.round_trip_ms = 300, .jitter_ms = 40, .loss_percent = 40});
  pass(300);
  EXPECT_EQ(player.connection().reconnects, 0U);
  EXPECT_GT(player.connection().snapshots, 1500U);
}

TEST_F(Links, ALightClientSteersWithoutPredicting) {
  serve();
  Player player = arrive({.is_light = true}, kFar);
  const double x = self(player).position.x;
  player.hold(kRight);
  pass(1);
  EXPECT_GT(self(player).position.x, x + 3);
  EXPECT_EQ(player.shown().tick(), player.confirmed().tick());
}

TEST_F(Links, TheGameSpeedIsThatOfTheSlowerPlayerWhoIsHere) {
  // Over a few seconds, on the server.
  const auto ticks_a_second = [&] {
    pass(1);
    const std::uint32_t before = game->state().tick();
    pass(5);
    return (game->state().tick() - before) / 5.0;
  };
  serve(crate_street());
  Player first = arrive();
  Player second = arrive();
  const Player neighbour = arrive({.room = "next door"});
  first.set_speed(80);
  EXPECT_NEAR(ticks_a_second(), 48, 0.3);
  second.set_speed(50);
  EXPECT_NEAR(ticks_a_second(), 30, 0.3);
  second.set_link(kCut);
  pass(2);
  EXPECT_NEAR(ticks_a_second(), 48, 0.3);
  first.set_speed(100);
  EXPECT_NEAR(ticks_a_second(), 60, 0.3);
  EXPECT_NEAR(neighbour.confirmed().tick(), game->time().count() * 60, 60);
}

}  // namespace
}  // namespace handfast::testkit
