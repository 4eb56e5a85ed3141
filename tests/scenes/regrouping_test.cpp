#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/signals.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;
constexpr Property kGlobal = Property::Global;

void ask(Scene& scene, Seat seat, Command command, Ticks ticks = 1) {
  scene.command(seat, command);
  scene.wait(ticks);
}

TEST(Restart, TakesBothPlayersWithinFiveSecondsUnlessOneIsNotThere) {
  Scene scene{layout({})};
  run_to(scene, 20);
  ask(scene, kPlayer1, Command::RestartSection);
  EXPECT_TRUE(asks_to_restart(scene.state(), scene.runner(kPlayer1)));
  ask(scene, kPlayer1, Command::RestartSection, 301);
  ask(scene, kPlayer2, Command::RestartSection, 290);
  EXPECT_EQ(scene.count(EventKind::Restarted), 0);
  ask(scene, kPlayer1, Command::RestartSection);
  EXPECT_EQ(scene.count(EventKind::Restarted), 1);
  EXPECT_LT(scene.x(kPlayer2), 4);
  EXPECT_FALSE(asks_to_restart(scene.state(), scene.runner(kPlayer2)));

  scene.set_presence(kPlayer2, Presence::Away);
  ask(scene, kPlayer1, Command::RestartSection);
  EXPECT_EQ(scene.count(EventKind::Restarted), 2);
}

TEST(Restart, ResetsWhatIsLocalAndBringsBothToTheSharedCheckpoint) {
  Scene scene{layout({spot(Lever, "lever", 2), plate("plate", 30), crate("crate", 6),
                      spot(Checkpoint, "ahead", 25),
                      door("door", 10).wired("plate").with(Property::Seconds, 600)})};
  use(scene);
  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.device("plate").on; }));
  scene.hold(kPlayer2, kNothing, 60);
  restart(scene);
  EXPECT_EQ(scene.position("crate"), point(6, kFloor));
  EXPECT_EQ(scene.position("door"), point(10.5, 10));
  EXPECT_FALSE(scene.device("lever").on);
  EXPECT_EQ(scene.runner(kPlayer2).checkpoint, scene.world().start());
  EXPECT_EQ(scene.runner(kPlayer2).motion, Motion::Free);
}

TEST(Restart, TakesBackOnlyWhatItsOwnSectionDidToGlobalObjects) {
  Scene scene{layout({spot(Lever, "early", 2).with(kGlobal), crate("crate", 6).with(kGlobal),
                      plate("first", 15), spot(Checkpoint, "well", 20),
                      spot(Lever, "late", 9).with(kGlobal), plate("second", 30)})};
  use(scene);
  push_past(scene, "crate", 14.5);
  const Vec2 left_at = scene.position("crate");
  run_to(scene, 21);
  run_to(scene, 9);
  use(scene);
  ASSERT_TRUE(scene.device("late").on);
  push_past(scene, "crate", 29.5);
  leave(scene, 0);
  ASSERT_TRUE(scene.device("second").on);

  for (int twice = 0; twice < 2; ++twice) {
    restart(scene);
    EXPECT_EQ(scene.position("crate"), left_at);
    EXPECT_TRUE(scene.device("early").on && scene.device("first").on);
    EXPECT_FALSE(scene.device("late").on || scene.device("second").on);
    EXPECT_EQ(scene.state().crates.size() + scene.state().parked.size(), 1U);
  }
}

TEST(Restart, OfTheSectionThatFirstMovedACrateSendsItHome) {
  Scene scene{layout({crate("crate", 6).with(kGlobal), spot(Checkpoint, "well", 20)})};
  push_past(scene, "crate", 90);
  leave(scene, 1);
  restart(scene);
  EXPECT_EQ(scene.position("crate"), point(6, kFloor));
  run_to(scene, 100);
  EXPECT_EQ(scene.state().crates.size() + scene.state().parked.size(), 1U);
}

SceneLayout high_wall(std::vector<Object> objects = {}) {
  SceneLayout walled = layout(std::move(objects));
  for (std::size_t row = 0; row < 6; ++row) walled.picture[row].replace(8, 30, 30, '#');
  return walled;
}

void throw_up_the_wall(Scene& scene) {
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer1, kHand | kThrow | kUp | kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Threw));
  scene.hold(kPlayer1, kNothing);
  scene.hold(kPlayer2, kRight, 120);
  scene.hold(kPlayer2, kNothing, 20);
  ASSERT_LT(scene.y(kPlayer2), 1);
}

TEST(Return, BringsARunnerToAPartnerWhoGotThereOnFoot) {
  SceneLayout pit = layout({spot(Checkpoint, "beyond", 30)});
  pit.picture[6].replace(10, 4, 4, '.');
  Scene scene{pit};
  scene.hold(kPlayer2, kRight, 40);
  scene.hold(kPlayer2, kRight | kJump, 10);
  ask(scene, kPlayer1, Command::ReturnToPartner);
  EXPECT_EQ(scene.count(EventKind::Returned), 0) << "not while the partner is over the pit";
  ASSERT_TRUE(scene.wait_for(EventKind::Returned, 60));
  EXPECT_GT(scene.x(kPlayer1), 13.6);

  scene.wait(400);
  ask(scene, kPlayer1, Command::ReturnToPartner);
  EXPECT_EQ(scene.position(kPlayer1), scene.position(kPlayer2));
  scene.wait(40);
  EXPECT_EQ(scene.state().progress.checkpoint, scene.world().find_object("beyond")->id);
}

TEST(Return, IsNoWayUpAWallThatThePartnerWasThrownOnto) {
  Scene scene{high_wall({Prop::at(Checkpoint, "top", 12, 0)})};
  throw_up_the_wall(scene);
  EXPECT_EQ(way_back(scene.state(), scene.runner(kPlayer1)), WayBack::None);
  ask(scene, kPlayer1, Command::ReturnToPartner, 200);
  EXPECT_EQ(scene.y(kPlayer1), kFloor);

  // Nor is it when the partner comes down, stands beside them, and respawns on top.
  run_to(scene, 6);
  ASSERT_EQ(scene.y(kPlayer2), kFloor);
  ask(scene, kPlayer2, Command::Respawn, 60);
  ASSERT_LT(scene.y(kPlayer2), 1);
  ask(scene, kPlayer1, Command::ReturnToPartner, 200);
  EXPECT_EQ(scene.y(kPlayer1), kFloor);

  // The one who is ahead can always come back.
  ask(scene, kPlayer2, Command::ReturnToPartner, 60);
  EXPECT_EQ(scene.y(kPlayer2), kFloor);
}

TEST(Return, IsNoWayThroughADoorThatOneHeldForTheOther) {
  for (const Object& holder : std::vector<Object>{plate("holder", 2), spot(Winch, "holder", 2)}) {
    Scene scene{layout({holder, Prop::in(Door, "door", rectangle(6, 0, 0.5, 6)).wired("holder")})};
    scene.hold(kPlayer1, kUse, 40);
    scene.hold(kPlayer2, kRight, 26);
    scene.hold(kPlayer2, kNothing);
    scene.hold(kPlayer1, kLeft, 60);
    scene.hold(kPlayer1, kRight | kJump, 120);
    scene.hold(kPlayer2, kLeft, 60);
    ASSERT_TRUE(scene.x(kPlayer1) < 6 && scene.x(kPlayer2) > 6.5);
    scene.hold_both(kNothing);
    ask(scene, kPlayer1, Command::ReturnToPartner, 200);
    EXPECT_LT(scene.x(kPlayer1), 6);
  }
}

TEST(Signals, AMarkStandsAtThePointAimedAtForFiveSeconds) {
  Scene scene{layout({})};
  const auto mark = [&] { return mark_of(scene.world(), scene.state(), scene.runner(kPlayer1)); };
  EXPECT_FALSE(mark());
  ask(scene, kPlayer1, Command::Mark);
  EXPECT_EQ(mark().value().place.position, point(2.5, 5));
  run_to(scene, 40);
  scene.aim(kPlayer1, {80, -8});
  ask(scene, kPlayer1, Command::Mark, 300);
  EXPECT_EQ(mark().value().place,
            place_in(layout({}), scene.position(kPlayer1) + point(20, -3)));  // across the seam
  scene.wait(1);
  EXPECT_FALSE(mark());
}

TEST(Signals, TheCountdownGivesEachNumberASecondAndCannotBePutOff) {
  Scene scene{layout({})};
  std::string seen;
  scene.watch([&] {
    const auto count = countdown_of(scene.state());
    seen += count ? static_cast<char>('0' + count->number) : '-';
  });
  ask(scene, kPlayer1, Command::CountDown, 70);
  ask(scene, kPlayer2, Command::CountDown, 171);
  EXPECT_EQ(seen, std::string(60, '3') + std::string(60, '2') + std::string(60, '1') +
                      std::string(60, '0') + "-");
}

TEST(AutoCatch, AnswersAHandInTheAirAndOnlyThere) {
  for (const bool is_assisted : {false, true}) {
    Scene scene{layout({})};
    scene.intend(kPlayer1, {.assists = {.auto_catch = is_assisted}});
    scene.hold(kPlayer2, kHand, 60);
    EXPECT_EQ(scene.count(EventKind::Reached), 0);
    scene.hold(kPlayer2, kHand | kJump, 120);
    EXPECT_EQ(scene.count(EventKind::Caught), is_assisted ? 1 : 0);
    EXPECT_EQ(scene.grip(), Grip::None);
  }
}

TEST(AutoCatch, LowersAHandFromALedgeAndHoldsOnThroughTheHaul) {
  Scene scene{high_wall()};
  throw_up_the_wall(scene);
  scene.hold(kPlayer2, kLeft);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer2) < 9.2; }));
  scene.intend(kPlayer2, {.assists = {.auto_catch = true}});
  scene.hold(kPlayer1, kRight, 60);
  scene.hold(kPlayer1, kHand | kJump, 90);
  ASSERT_EQ(scene.grip(), Grip::Hanging);
  scene.hold(kPlayer1, kHand | kUp);
  EXPECT_TRUE(scene.wait_for(EventKind::Hauled));
}

}  // namespace
}  // namespace handfast
