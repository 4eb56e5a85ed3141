#include <filesystem>

#include "tests/kit/scene_world.hpp"
#include "tests/net/rig.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Joining = Rig;

TEST_F(Joining, TwoShareARoomAndAThirdIsToldThatItIsFull) {
  serve();
  const Player& first = join({.room = "Attic "});
  lab.run_for(0.5);
  EXPECT_EQ(first.partner().presence, Presence::Empty);
  const Player& second = join({.room = "attic"});
  const Player& third = join({.room = "attic"});
  lab.run_for(0.5);

  EXPECT_EQ(first.session->seat(), 0U);
  EXPECT_EQ(second.session->seat(), 1U);
  EXPECT_EQ(first.partner().presence, Presence::Here);
  EXPECT_EQ(third.session->failure_kind(), FailureKind::Refused);
  EXPECT_THAT(third.failure(), HasSubstr("room 'attic' is full"));
}

TEST_F(Joining, EachRefusalSaysWhy) {
  serve({.max_rooms = 1});
  EXPECT_THAT(join({.checkpoint = "nowhere"}).failure(), HasSubstr("no checkpoint 'nowhere'"));
  EXPECT_EQ(join({.seat = 1}).session->seat(), 1U);
  EXPECT_THAT(join({.seat = 1}).failure(), HasSubstr("seat 2 of room 'main' is taken"));
  EXPECT_THAT(join({.room = "another"}).failure(), HasSubstr("the server is full"));
  EXPECT_EQ(lab.server().counts().refusals, 3U);
}

TEST_F(Joining, HeldSeatsCountTowardsTheLimitForAnAddress) {
  serve({.max_per_address = 1});
  Player& player = join({.room = "one"});
  crash(player);
  start(player, {.room = "two"});
  EXPECT_THAT(player.failure(), HasSubstr("too many seats"));
  EXPECT_EQ(join({.room = "two"}).phase(), Phase::Playing);
}

TEST_F(Joining, OnlyTheJoinThatCreatesARoomPicksItsCheckpointAndOnlyAnOpenOne) {
  SceneLayout layout{
      .picture = {"................", "................", ".1..............", "################"}};
  for (const bool is_open : {true, false}) {
    const Box area = box_on({is_open ? 8_fx : 13_fx, 3_fx}, {1_fx, 2_fx});
    layout.objects.push_back(make_object(ObjectClass::Checkpoint, is_open ? "open" : "shut", area));
    layout.objects.back().set(Property::Open, is_open ? 1 : 0);
  }
  serve({}, std::make_shared<const World>(world_from(layout).value()));

  EXPECT_THAT(join({.checkpoint = "shut"}).failure(), HasSubstr("'shut' is not open"));
  EXPECT_NEAR(join({.checkpoint = "open"}).self().body.position.x.to_double(), 8, 1);
  EXPECT_NEAR(join({.checkpoint = "shut"}).self().body.position.x.to_double(), 8, 1);
}

TEST_F(Joining, AServerThatIsNotThereIsReportedWithinTenSeconds) {
  const Player& player = join();
  EXPECT_EQ(player.session->failure_kind(), FailureKind::Unreachable);
  EXPECT_EQ(player.failure(), "cannot reach 127.0.0.1:27614: no answer");
  EXPECT_LT(lab.now(), 10 * kMicrosPerSecond);
}

TEST_F(Joining, LeavingFreesTheSeatAndTheLastToLeaveEndsTheRoom) {
  serve();
  Player& first = join();
  Player& second = join();
  ASSERT_TRUE(join_hands(first, second));
  second.session.reset();
  lab.run_for(1);
  EXPECT_EQ(first.partner().presence, Presence::Empty);
  EXPECT_EQ(first.session->confirmed().link.grip, Grip::None);

  Player& third = join();
  EXPECT_EQ(third.phase(), Phase::Playing);
  first.session.reset();
  third.session.reset();
  lab.run_for(0.1);
  EXPECT_EQ(lab.server().lobby().room_count(), 0U);
}

TEST_F(Joining, DownloadsOnlyTheBlobsThatItLacks) {
  Scratch data;
  serve();
  Player& player = join({.data_dir = data.path()}, kFar);
  EXPECT_EQ(player.session->counts().blobs_downloaded, yard()->streets().size() + 1);
  EXPECT_LT(player.session->counts().bytes_down, 1000U) << "only play counts towards the rates";
  player.session.reset();
  start(player, {.data_dir = data.path()});
  EXPECT_EQ(player.session->counts().blobs_downloaded, 0U);

  player.session.reset();
  data.write("blobs/" + to_hex(write_pack(*yard()).blobs.begin()->first), "damaged");
  start(player, {.data_dir = data.path()});
  EXPECT_EQ(player.session->counts().blobs_downloaded, 1U);
  EXPECT_EQ(write_pack(*player.session->world()).manifest, write_pack(*yard()).manifest);
}

TEST_F(Joining, AChangedIdentityStopsItUntilItIsAccepted) {
  Scratch data;
  serve();
  const std::string old_one = fingerprint(lab.server().identity());
  Player& player = join({.data_dir = data.path()});
  player.session.reset();

  serve();
  start(player, {.data_dir = data.path()});
  EXPECT_EQ(player.session->failure_kind(), FailureKind::ChangedIdentity);
  EXPECT_THAT(player.failure(),
              AllOf(HasSubstr(old_one), HasSubstr(fingerprint(lab.server().identity()))));
  EXPECT_EQ(lab.server().lobby().room_count(), 0U);

  for (const bool accepts : {true, false}) {
    player.session.reset();
    start(player, {.data_dir = data.path(), .accept_changed_identity = accepts});
    EXPECT_EQ(player.phase(), Phase::Playing);
  }
}

TEST_F(Joining, TwoWindowsOfOneUserTakeASeatEach) {
  Scratch data;
  serve();
  Player& first = join({.data_dir = data.path()});
  Player& second = join({.data_dir = data.path()});
  EXPECT_TRUE(join_hands(first, second));
  first.session.reset();
  second.session.reset();
}

TEST_F(Joining, ASecondWindowThatWasKilledGetsItsOwnSeatBack) {
  Scratch data;
  Scratch left_by_the_kill;
  serve();
  Player& first = join({.data_dir = data.path()});
  Player& second = join({.data_dir = data.path()});
  first.session.reset();
  lab.run_for(1);
  std::filesystem::copy(data.path() / "players", left_by_the_kill.path() / "players");
  crash(second);

  start(second, {.data_dir = left_by_the_kill.path()});
  EXPECT_EQ(second.session->seat(), 1U);
  EXPECT_EQ(second.partner().presence, Presence::Empty);
  second.session.reset();
}

// Two players hand in hand, some way from the start, the second of whom is about to drop out.
class Rejoining : public Rig {
 protected:
  void SetUp() override {
    serve({.data_dir = server_data.path()});
    stayer = &join();
    dropper = &join({.data_dir = player_data.path()});
    dropper->intent.tapped = bit(Button::Jump);
    lab.run_for(1.5);
    ASSERT_TRUE(join_hands(*stayer, *dropper));
    stayer->intent.stick = dropper->intent.stick = {4, 0};
    lab.run_for(0.4);
    stayer->intent.stick = dropper->intent.stick = {};
    lab.run_for(1);
    place = dropper->self().body.place();
  }

  // Both write to their folders until they are destroyed.
  void TearDown() override {
    dropper->session.reset();
    lab.stop_server();
  }

  void expect_away_and_still_held() {
    EXPECT_EQ(stayer->phase(), Phase::Playing);
    EXPECT_EQ(stayer->partner().presence, Presence::Away);
    EXPECT_EQ(stayer->session->confirmed().link.grip, Grip::Joined);
  }

  void expect_the_same_body_back() {
    ASSERT_TRUE(lab.run_until([&] { return stayer->partner().presence == Presence::Here; }, 10));
    lab.run_for(1);
    EXPECT_EQ(dropper->phase(), Phase::Playing);
    EXPECT_EQ(dropper->session->seat(), 1U);
    EXPECT_EQ(dropper->self().body.place(), place);
    EXPECT_EQ(dropper->session->confirmed().link.grip, Grip::Joined);
    EXPECT_EQ(dropper->self().input.presses[0], 1) << "no press may be lost or made up";

    dropper->intent = {.stick = {4, 0}};
    lab.run_for(1);
    EXPECT_GT(stayer->partner().body.position.x, place.position.x + 1_fx);
    EXPECT_EQ(dropper->session->counts().desyncs + stayer->session->counts().desyncs, 0U);
  }

  Scratch server_data;
  Scratch player_data;
  Player* stayer = nullptr;
  Player* dropper = nullptr;
  Place place;
};

TEST_F(Rejoining, AfterAShortOutageOnTheSameConnection) {
  set_link(*dropper, kCut);
  lab.run_for(1.3);
  expect_away_and_still_held();
  EXPECT_EQ(dropper->phase(), Phase::Reconnecting);
  set_link(*dropper, kNear);
  expect_the_same_body_back();
  EXPECT_EQ(dropper->session->counts().reconnects, 0U);
}

TEST_F(Rejoining, AfterAnOutageOfNineMinutes) {
  set_link(*dropper, kCut);
  lab.run_for(540);
  expect_away_and_still_held();
  EXPECT_EQ(dropper->failure(), "the server has gone silent");
  set_link(*dropper, kFar);
  expect_the_same_body_back();
  EXPECT_EQ(dropper->session->counts().reconnects, 1U);
}

TEST_F(Rejoining, AfterOnlyOneDirectionWasCut) {
  lab.network().set_links(dropper->machine, kCut, kNear);
  lab.run_for(7);
  expect_away_and_still_held();
  lab.network().set_links(dropper->machine, kNear, kCut);
  lab.run_for(7);
  expect_away_and_still_held();
  set_link(*dropper, kNear);
  expect_the_same_body_back();
}

class Freezing : public Rejoining, public testing::WithParamInterface<int> {};

TEST_P(Freezing, AWindowThatThawsPlaysOn) {
  dropper->is_frozen = true;
  lab.run_for(GetParam());
  expect_away_and_still_held();
  dropper->is_frozen = false;
  expect_the_same_body_back();
}
INSTANTIATE_TEST_SUITE_P(Seconds, Freezing, testing::Values(2, 8, 90));

TEST_F(Rejoining, FromANewAddress) {
  lab.network().change_address(dropper->machine);
  lab.run_for(2);
  expect_away_and_still_held();
  expect_the_same_body_back();
}

TEST_F(Rejoining, AfterTheClientRestarts) {
  crash(*dropper);
  lab.run_for(2);
  expect_away_and_still_held();
  start(*dropper, {.data_dir = player_data.path()});
  expect_the_same_body_back();
}

TEST_F(Rejoining, NobodyElseTakesAHeldSeatForTenMinutes) {
  crash(*dropper);
  EXPECT_THAT(join().failure(), HasSubstr("is full"));
  lab.run_for(595);
  EXPECT_THAT(join({.seat = 1}).failure(), HasSubstr("a seat is held"));
  lab.run_for(7);
  EXPECT_EQ(stayer->partner().presence, Presence::Empty);
  EXPECT_EQ(join().phase(), Phase::Playing);
}

TEST_F(Rejoining, TheSameTokenElsewhereTakesOverWithoutAFight) {
  Scratch copy;
  std::filesystem::copy(player_data / "players", copy / "players");
  Player& elsewhere = join({.data_dir = copy.path()});
  lab.run_for(10);
  EXPECT_EQ(elsewhere.phase(), Phase::Playing);
  EXPECT_EQ(elsewhere.session->counts().reconnects, 0U);
  EXPECT_THAT(dropper->failure(), HasSubstr("joined again from somewhere else"));
  elsewhere.session.reset();
}

TEST_F(Rejoining, ARoomWithNobodyInItCostsNoTicks) {
  set_link(*stayer, kCut);
  set_link(*dropper, kCut);
  lab.run_for(12);
  const auto ticks = lab.server().counts().room_ticks;
  lab.run_for(60);
  EXPECT_EQ(lab.server().counts().room_ticks, ticks);
  EXPECT_EQ(lab.server().next_tick_at(), std::nullopt);
  set_link(*stayer, kNear);
  set_link(*dropper, kNear);
  ASSERT_TRUE(reaches(*stayer, Phase::Playing));
  expect_the_same_body_back();
}

TEST_F(Rejoining, SeatsAndIdentityOutlastARestartOfTheServer) {
  lab.server().shut_down();
  lab.stop_server();
  lab.run_for(0.1);
  EXPECT_EQ(stayer->phase(), Phase::Reconnecting);
  EXPECT_EQ(stayer->failure(), "the server has shut down");

  stayer->is_frozen = dropper->is_frozen = true;
  serve({.data_dir = server_data.path()});
  EXPECT_THAT(join().failure(), HasSubstr("a seat is held"));
  stayer->is_frozen = dropper->is_frozen = false;
  ASSERT_TRUE(reaches(*dropper, Phase::Playing) && reaches(*stayer, Phase::Playing));
  EXPECT_EQ(dropper->session->seat(), 1U);
  EXPECT_TRUE(join_hands(*stayer, *dropper));
  EXPECT_EQ(dropper->session->counts().desyncs, 0U);
}

TEST_F(Rejoining, TheTimeThatAServerIsDownCountsAgainstItsHolds) {
  stayer->is_frozen = dropper->is_frozen = true;
  lab.server().shut_down();
  lab.stop_server();
  const auto file = server_data / "server-seats";
  std::filesystem::last_write_time(
      file, std::filesystem::last_write_time(file) - std::chrono::minutes{11});
  serve({.data_dir = server_data.path()});
  EXPECT_EQ(lab.server().lobby().room_count(), 0U);
}

TEST_F(Joining, GivesUpOnALostServerWhenItsPatienceEnds) {
  serve();
  const Player& player = join({.patience = 20 * kMicrosPerSecond});
  lab.stop_server();
  EXPECT_FALSE(reaches(player, Phase::Failed, 20));
  EXPECT_TRUE(reaches(player, Phase::Failed, 10));
  EXPECT_THAT(player.failure(), HasSubstr("lost the connection"));
}

}  // namespace
}  // namespace handfast::test
