#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "tests/net/played.hpp"

namespace handfast::testkit {
namespace {

class Pair : public Played {
 protected:
  void play(std::vector<Prop> props, const std::string& floor, const Link& link) {
    std::string air(floor.size(), '.');
    air[4] = '1';
    game.emplace(Level{.picture = {air, floor, floor}, .props = std::move(props)});
    players = {game->join(link), game->join(link)};
    game->run_for(Seconds{1});
  }

  [[nodiscard]] std::uint64_t corrections() const {
    return players[0].corrections() + players[1].corrections();
  }

  // Seat 1 acts `gap` ticks before seat 2, or after it if that is negative.
  void both_hold(int gap, Keys keys) {
    players[gap >= 0 ? 0 : 1].hold(keys);
    game->step(std::abs(gap));
    players[gap >= 0 ? 1 : 0].hold(keys);
    game->run_for(Seconds{2.5});
  }

  void expect_steady_riders_on(const std::string& name) {
    const auto both_ride = [&] {
      const State state = game->state();
      return state.runner(1).standing_on == name && state.runner(2).standing_on == name;
    };
    for (Player& player : players) player.tilt({0.25, 0});
    game->wait_until(both_ride);
    game->run_for(Seconds{1});
    const std::uint64_t before = corrections();
    const Point boarded = game->state().runner(1).position;
    game->run_for(Seconds{3});
    ASSERT_TRUE(both_ride());
    EXPECT_NE(game->state().runner(1).position.y, boarded.y);
    EXPECT_EQ(corrections(), before);
  }

  std::vector<Player> players;
};

const std::string kFlat(40, '#');
const std::string kGap = "######" + std::string(28, '.') + "######";

TEST_F(Pair, SteadyRidersOfABridgeGetNoCorrections) {
  play({{.kind = "bridge", .name = "bridge", .points = {{6, 1}, {34, 1}}}}, kGap, kFar);
  expect_steady_riders_on("bridge");
}

TEST_F(Pair, SteadyRidersOfAPlatformGetNoCorrections) {
  play({{.kind = "platform",
         .name = "ferry",
         .properties = {{"width", "16"}, {"speed", "0.5"}},
         .points = {{14, 1}, {15, 2.5}}}},
       kGap, kFar);
  expect_steady_riders_on("ferry");
}

class Contest : public Pair, public testing::WithParamInterface<int> {};

TEST_P(Contest, BothGrabAndThrowEachOtherAndOneFlies) {
  play({}, kFlat, kVeryFar);
  both_hold(GetParam(), kHand);
  EXPECT_EQ(game->events("clasped").size(), 1U);
  both_hold(GetParam(), kHand | kThrow);
  EXPECT_EQ(game->events("threw").size(), 1U);

  both_hold(0, kRight);
  for (const Player& player : players) {
    EXPECT_EQ(player.shown().count("threw"), 1U);
    EXPECT_TRUE(player.shown().holds("hands apart"));
    EXPECT_GT(game->state().runner(player.seat()).position.x, 15);
  }
}

TEST_P(Contest, BothPullOneLeverAndItMovesOnce) {
  play({{.kind = "lever", .name = "lever", .at = {4.5, 1}}}, kFlat, kVeryFar);
  both_hold(GetParam(), kUse);
  EXPECT_EQ(game->events("switched_on").size(), 1U);
  EXPECT_EQ(game->events("switched_off").size(), 0U);
  for (const Player& player : players) EXPECT_EQ(player.shown().object("lever").changes, 1U);
}

INSTANTIATE_TEST_SUITE_P(TicksApart, Contest, testing::Values(-7, -2, 0, 1, 5));

}  // namespace
}  // namespace handfast::testkit
