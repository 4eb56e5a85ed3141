#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>

#include "tests/net/played.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::testkit {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Joining : public Played {
 protected:
  // Players write to their folders until they are destroyed.
  void TearDown() override { game.reset(); }

  test::Scratch data;
  test::Scratch copy;
};

TEST_F(Joining, TwoShareARoomAndAThirdIsToldThatItIsFull) {
  serve();
  const Player first = arrive({.room = "Attic "});
  pass(0.5);
  EXPECT_EQ(partner(first).presence, "empty");
  const Player second = arrive({.room = "attic"});
  const Player third = arrive({.room = "attic"});
  pass(0.5);

  EXPECT_EQ(first.seat(), 1);
  EXPECT_EQ(second.seat(), 2);
  EXPECT_EQ(partner(first).presence, "here");
  EXPECT_EQ(third.connection().fault, "refused");
  EXPECT_THAT(failure(third), HasSubstr("room 'attic' is full"));
}

TEST_F(Joining, EachRefusalSaysWhy) {
  serve(yard(), {.max_rooms = 1});
  EXPECT_THAT(failure(arrive({.checkpoint = "nowhere"})), HasSubstr("no checkpoint 'nowhere'"));
  EXPECT_EQ(arrive({.seat = 2}).seat(), 2);
  EXPECT_THAT(failure(arrive({.seat = 2})), HasSubstr("seat 2 of room 'main' is taken"));
  EXPECT_THAT(failure(arrive({.room = "another"})), HasSubstr("the server is full"));
  EXPECT_EQ(game->server().refusals, 3U);
}

TEST_F(Joining, HeldSeatsCountTowardsTheLimitForAnAddress) {
  serve(yard(), {.max_per_address = 1});
  Player player = arrive({.room = "one"});
  player.crash();
  game->come_back(player, {.room = "two"});
  EXPECT_THAT(failure(player), HasSubstr("too many seats"));
  EXPECT_EQ(phase(arrive({.room = "two"})), "playing");
}

TEST_F(Joining, OnlyTheJoinThatCreatesARoomPicksItsCheckpointAndOnlyAnOpenOne) {
  serve(
      {.picture = {"................", "................", ".1..............", "################"},
       .props = {{"checkpoint", "open", {7.5, 1}, {1, 2}, {{"open", "true"}}},
                 {"checkpoint", "shut", {12.5, 1}, {1, 2}}}});

  EXPECT_THAT(failure(arrive({.checkpoint = "shut"})), HasSubstr("'shut' is not open"));
  EXPECT_NEAR(self(arrive({.checkpoint = "open"})).position.x, 8, 1);
  EXPECT_NEAR(self(arrive({.checkpoint = "shut"})).position.x, 8, 1);
}

TEST_F(Joining, AServerThatIsNotThereIsReportedWithinTenSeconds) {
  serve();
  game->stop_server();
  const Player player = arrive();
  EXPECT_EQ(player.connection().fault, "unreachable");
  EXPECT_EQ(failure(player), "cannot reach 127.0.0.1:27614: no answer");
  EXPECT_LT(game->time(), Seconds{10});
}

TEST_F(Joining, LeavingFreesTheSeatAndTheLastToLeaveEndsTheRoom) {
  serve();
  Player first = arrive();
  Player second = arrive();
  join_hands(first, second);
  second.leave();
  pass(1);
  EXPECT_EQ(partner(first).presence, "empty");
  EXPECT_EQ(first.confirmed().grip(), "none");

  Player third = arrive();
  EXPECT_EQ(phase(third), "playing");
  first.leave();
  third.leave();
  pass(0.1);
  EXPECT_EQ(game->server().rooms, 0U);
}

TEST_F(Joining, DownloadsOnlyTheBlobsThatItLacks) {
  serve();
  Player player = arrive({.home = data.path()}, kFar);
  EXPECT_EQ(player.connection().blobs_downloaded, game->state().streets().size() + 1);
  EXPECT_LT(player.connection().bytes_down, 1000U) << "only play counts towards the rates";
  player.leave();
  game->come_back(player, {.home = data.path()});
  EXPECT_EQ(player.connection().blobs_downloaded, 0U);

  player.leave();
  for (const auto& blob : std::filesystem::directory_iterator{data / "blobs"}) {
    if (blob.path().filename() == game->server().world) continue;  // the manifest
    std::ofstream{blob.path()} << "damaged";
    break;
  }
  game->come_back(player, {.home = data.path()});
  EXPECT_EQ(player.connection().blobs_downloaded, 1U);
  EXPECT_EQ(player.confirmed().world(), game->server().world);
}

TEST_F(Joining, AChangedIdentityStopsItUntilItIsAccepted) {
  serve();
  const std::string old_one = game->server().identity;
  Player player = arrive({.home = data.path()});
  player.leave();

  game->kill_server();
  game->start_server();
  game->come_back(player, {.home = data.path()});
  EXPECT_EQ(player.connection().fault, "changed_identity");
  EXPECT_THAT(failure(player), AllOf(HasSubstr(old_one), HasSubstr(game->server().identity)));
  EXPECT_EQ(game->server().rooms, 0U);

  for (const bool accepts : {true, false}) {
    player.leave();
    game->come_back(player, {.home = data.path(), .accepts_new_identity = accepts});
    EXPECT_EQ(phase(player), "playing");
  }
}

TEST_F(Joining, TwoWindowsOfOneUserTakeASeatEach) {
  serve();
  Player first = arrive({.home = data.path()});
  Player second = arrive({.home = data.path()});
  join_hands(first, second);
  EXPECT_NE(first.seat(), second.seat());
}

TEST_F(Joining, ASecondWindowThatWasKilledGetsItsOwnSeatBack) {
  serve();
  Player first = arrive({.home = data.path()});
  Player second = arrive({.home = data.path()});
  first.leave();
  pass(1);
  std::filesystem::copy(data.path() / "players", copy.path() / "players");
  second.crash();

  game->come_back(second, {.home = copy.path()});
  EXPECT_EQ(second.seat(), 2);
  EXPECT_EQ(partner(second).presence, "empty");
}

TEST_F(Joining, ARememberedRoleIsTakenIfItIsFree) {
  serve(crate_street());
  EXPECT_EQ(self(arrive({.role = "striker"})).role, "striker");
  EXPECT_EQ(self(arrive({.role = "striker"})).role, "alchemist");
}

// Two players hand in hand, some way from the start, the second of whom is about to drop out.
class Rejoining : public Joining {
 protected:
  void SetUp() override {
    dropper.tap(kJump);
    pass(1.5);
    join_hands(stayer, dropper);
    for (const Keys keys : {kHand | kRight, kHand}) {
      stayer.hold(keys);
      dropper.hold(keys);
      pass(keys == kHand ? 1 : 0.4);
    }
    place = place_of(self(dropper));
  }

  Player open_the_room() {
    serve(yard(), {.is_saved = true});
    return arrive();
  }

  void freeze_both(bool is_frozen) {
    stayer.freeze(is_frozen);
    dropper.freeze(is_frozen);
  }

  void expect_away_and_still_held() {
    EXPECT_EQ(phase(stayer), "playing");
    EXPECT_EQ(partner(stayer).presence, "away");
    EXPECT_EQ(stayer.confirmed().grip(), "joined");
  }

  void expect_the_same_body_back() {
    game->wait_until([&] { return partner(stayer).presence == "here"; });
    pass(1);
    EXPECT_EQ(phase(dropper), "playing");
    EXPECT_EQ(dropper.seat(), 2);
    EXPECT_EQ(place_of(self(dropper)), place);
    EXPECT_EQ(dropper.confirmed().grip(), "joined");
    EXPECT_EQ(self(dropper).jump_presses, 1) << "no press may be lost or made up";

    dropper.hold(kRight);
    pass(1);
    EXPECT_GT(partner(stayer).position.x, place.second.x + 1);
    EXPECT_EQ(dropper.connection().desyncs + stayer.connection().desyncs, 0U);
  }

  Player stayer = open_the_room();
  Player dropper = arrive({.home = data.path()});
  std::pair<std::string, Point> place;
};

TEST_F(Rejoining, AfterAShortOutageOnTheSameConnection) {
  dropper.set_link(kCut);
  pass(1.3);
  expect_away_and_still_held();
  EXPECT_EQ(phase(dropper), "reconnecting");
  dropper.set_link(kNear);
  expect_the_same_body_back();
  EXPECT_EQ(dropper.connection().reconnects, 0U);
}

TEST_F(Rejoining, AfterAnOutageOfNineMinutes) {
  dropper.set_link(kCut);
  pass(540);
  expect_away_and_still_held();
  EXPECT_EQ(failure(dropper), "the server has gone silent");
  dropper.set_link(kFar);
  expect_the_same_body_back();
  EXPECT_EQ(dropper.connection().reconnects, 1U);
}

TEST_F(Rejoining, AfterOnlyOneDirectionWasCut) {
  dropper.set_links(kCut, kNear);
  pass(7);
  expect_away_and_still_held();
  dropper.set_links(kNear, kCut);
  pass(7);
  expect_away_and_still_held();
  dropper.set_link(kNear);
  expect_the_same_body_back();
}

class Freezing : public Rejoining, public testing::WithParamInterface<int> {};

TEST_P(Freezing, AWindowThatThawsPlaysOn) {
  dropper.freeze();
  pass(GetParam());
  expect_away_and_still_held();
  dropper.freeze(false);
  expect_the_same_body_back();
}
INSTANTIATE_TEST_SUITE_P(Seconds, Freezing, testing::Values(2, 8, 90));

TEST_F(Rejoining, FromANewAddress) {
  dropper.change_address();
  pass(2);
  expect_away_and_still_held();
  expect_the_same_body_back();
}

TEST_F(Rejoining, AfterTheClientRestarts) {
  dropper.crash();
  pass(2);
  expect_away_and_still_held();
  game->come_back(dropper, {.home = data.path()});
  expect_the_same_body_back();
}

TEST_F(Rejoining, NobodyElseTakesAHeldSeatForTenMinutes) {
  dropper.crash();
  EXPECT_THAT(failure(arrive()), HasSubstr("is full"));
  pass(595);
  EXPECT_THAT(failure(arrive({.seat = 2})), HasSubstr("a seat is held"));
  pass(7);
  EXPECT_EQ(partner(stayer).presence, "empty");
  EXPECT_EQ(phase(arrive()), "playing");
}

TEST_F(Rejoining, TheSameTokenElsewhereTakesOverWithoutAFight) {
  std::filesystem::copy(data / "players", copy / "players");
  Player elsewhere = arrive({.home = copy.path()});
  pass(10);
  EXPECT_EQ(phase(elsewhere), "playing");
  EXPECT_EQ(elsewhere.connection().reconnects, 0U);
  EXPECT_THAT(failure(dropper), HasSubstr("joined again from somewhere else"));
}

TEST_F(Rejoining, ARoomWithNobodyInItCostsNoTicks) {
  stayer.set_link(kCut);
  dropper.set_link(kCut);
  pass(12);
  const auto ticks = game->server().room_ticks;
  pass(60);
  EXPECT_EQ(game->server().room_ticks, ticks);
  EXPECT_EQ(game->server().playing_rooms, 0U);
  stayer.set_link(kNear);
  dropper.set_link(kNear);
  wait_for_phase(stayer, "playing");
  expect_the_same_body_back();
}

TEST_F(Rejoining, SeatsAndIdentityOutlastARestartOfTheServer) {
  game->stop_server();
  pass(0.1);
  EXPECT_EQ(phase(stayer), "reconnecting");
  EXPECT_EQ(failure(stayer), "the server has shut down");

  freeze_both(true);
  game->start_server();
  EXPECT_THAT(failure(arrive()), HasSubstr("a seat is held"));
  freeze_both(false);
  wait_for_phase(dropper, "playing");
  wait_for_phase(stayer, "playing");
  EXPECT_EQ(dropper.seat(), 2);
  join_hands(stayer, dropper);
  EXPECT_EQ(dropper.connection().desyncs, 0U);
}

TEST_F(Rejoining, TheTimeThatAServerIsDownCountsAgainstItsHolds) {
  freeze_both(true);
  game->stop_server();
  const auto file = game->data_folder() / "server-seats";
  std::filesystem::last_write_time(
      file, std::filesystem::last_write_time(file) - std::chrono::minutes{11});
  game->start_server();
  EXPECT_EQ(game->server().rooms, 0U);
}

TEST_F(Joining, GivesUpOnALostServerWhenItsPatienceEnds) {
  serve();
  const Player player = arrive({.patience = Seconds{20}});
  game->kill_server();
  pass(20);
  EXPECT_NE(phase(player), "failed");
  wait_for_phase(player, "failed");
  EXPECT_THAT(failure(player), HasSubstr("lost the connection"));
}

}  // namespace
}  // namespace handfast::testkit
