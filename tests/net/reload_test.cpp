#include <string>
#include <vector>

#include "tests/net/played.hpp"

namespace handfast::testkit {
namespace {

// A marker in the first street gives every later object another id.
Level with_markers(int count) {
  Level level = crate_street();
  for (int marker = 0; marker < count; ++marker) {
    level.props.insert(level.props.begin(), {"marker", "a" + std::to_string(marker), {2, 5}});
  }
  return level;
}

class Reloading : public Played {
 protected:
  void begin(const Link& link = kNear) {
    serve(crate_street());
    pair = {arrive({}, link), arrive({}, link)};
    both_hold(kRight);
    pass(2);
    both_hold(kNothing);
    pass(1);
  }

  void both_hold(Keys keys) {
    for (Player& player : pair) player.hold(keys);
  }

  [[nodiscard]] bool both_show(const std::string& object) const {
    return pair[0].shown().has(object) && pair[1].shown().has(object);
  }

  void expect_clean_play() {
    for (const Player& player : pair) {
      const Connection counts = player.connection();
      EXPECT_EQ(counts.phase, "playing");
      EXPECT_EQ(counts.desyncs + counts.reconnects + counts.malformed, 0U);
    }
    EXPECT_EQ(game->server().malformed, 0U);
  }

  std::vector<Player> pair;
};

TEST_F(Reloading, LeavesEverythingWhereItStoodAndSendsOnlyWhatChanged) {
  begin();
  join_hands(pair[0], pair[1]);
  pair[0].tap(kUse);
  pass(1);
  const State before = pair[0].confirmed();
  const auto downloaded = pair[0].connection().blobs_downloaded;
  const auto play_on_until = [&](const auto& condition) {
    game->wait_until([&] {
      EXPECT_EQ(phase(pair[0]), "playing");
      EXPECT_EQ(partner(pair[0]).presence, "here");
      return condition();
    });
  };
  const auto play_on_for = [&](Seconds time) {
    play_on_until([&, end = game->time() + time] { return game->time() >= end; });
  };

  game->reload(with_markers(1));
  play_on_until([&] { return both_show("a0"); });
  play_on_for(Seconds{1});
  const State after = pair[0].confirmed();
  for (const int seat : {1, 2}) {
    EXPECT_EQ(place_of(after.runner(seat)), place_of(before.runner(seat)));
    EXPECT_EQ(after.runner(seat).input, before.runner(seat).input);
  }
  EXPECT_EQ(after.grip(), "carrying");
  EXPECT_EQ(crate_in(after), crate_in(before));
  EXPECT_EQ(pair[0].connection().blobs_downloaded - downloaded, 2U)
      << "the manifest and one street";

  both_hold(kRight);
  play_on_for(Seconds{2});
  EXPECT_GT(crate_in(pair[0].confirmed()), crate_in(before) + 1);
  expect_clean_play();
}

TEST_F(Reloading, AgainAndAgainOnABadLinkEndsInTheLastWorld) {
  begin(kFar);
  both_hold(kRight);
  for (int count = 1; count <= 20; ++count) {
    game->reload(with_markers(count));
    pass(0.04 * count);  // so that one meets each stage of fetching the one before
  }
  game->wait_until([&] { return both_show("a19"); });
  pass(2);
  expect_clean_play();
}

TEST_F(Reloading, ReachesAPlayerWhoWasAwayForIt) {
  begin();
  pair[1].set_link(kCut);
  pass(15);
  game->reload(with_markers(1));
  pair[1].set_link(kNear);
  game->wait_until([&] { return both_show("a0"); });
  join_hands(pair[0], pair[1]);
  EXPECT_EQ(pair[1].connection().desyncs, 0U);
}

TEST_F(Reloading, AnObjectThatIsDeletedAndPutBackIsWhereItWasLeft) {
  begin();
  const double crate = crate_in(pair[0].confirmed());
  ASSERT_GT(crate, kCrateHome);
  Level without_crate = crate_street();
  without_crate.props.pop_back();
  game->reload(without_crate);
  pass(1);
  ASSERT_FALSE(pair[0].shown().has("crate"));
  game->reload(crate_street());
  game->wait_until([&] { return both_show("crate"); });
  EXPECT_EQ(crate_in(pair[0].confirmed()), crate);
}

}  // namespace
}  // namespace handfast::testkit
