#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "common/sim/queries.hpp"
#include "common/sim/tuning.hpp"
#include "tests/scenes/ways_scenes.hpp"

namespace handfast {
namespace {

using enum ObjectClass;

// The other street branches off at the gap from 20 to 23, and rejoins at the one from 45 to 48.
SceneLayout crescent(const std::string& standing = "..1.2") {
  const std::string gaps = row_of(20, '#') + "..." + row_of(22, '#') + "..." + row_of(22, '#');
  Picture picture(5, row_of(70, '.'));
  picture.insert(picture.end(), {row_of(70, '.', standing), gaps});
  return {.picture = picture,
          .objects = {way_to_other(Alley, "branch", rectangle(20, 2, 3, 4), -1.5),
                      way_to_other(Alley, "rejoin", rectangle(45, 2, 3, 4), 31.5)},
          .streets = {other_street(30, 12)}};
}

// Plays until the next turn, which must change nobody's speed or their distance apart.
void expect_turn_to(Scene& scene, StreetId street) {
  const int turns = scene.count(EventKind::Turned);
  State before;
  for (int tick = 0; tick < 600 && scene.count(EventKind::Turned) == turns; ++tick) {
    before = scene.state();
    scene.wait(1);
  }
  ASSERT_TRUE(are_on(scene, street));
  EXPECT_EQ(scene.grip(), before.link.grip);
  const auto spacing = [&](const State& state) {
    return offset_between(scene.world(), state.runners[0].body, state.runners[1].body)
        ->x.to_double();
  };
  EXPECT_NEAR(spacing(scene.state()), spacing(before), 0.01);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const double speed = before.runners[seat].body.velocity.x.to_double();
    EXPECT_GT(std::abs(speed), 0.09);
    EXPECT_NEAR(scene.speed(seat), speed, 0.001);
    EXPECT_EQ(scene.runner(seat).body.on_ground(), before.runners[seat].body.on_ground());
  }
}

TEST(Alley, BranchesRejoinsAndWorksBackwardsWithTheHeldDirection) {
  Scene scene{crescent()};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  expect_turn_to(scene, kOther);
  EXPECT_EQ(scene.runner(kPlayer1).body.position, point(0.5, 11));
  expect_turn_to(scene, kHere);
  EXPECT_EQ(scene.position(kPlayer1), point(48.5, 6));

  scene.wait(60);
  scene.hold_both(kHand | kLeft);
  expect_turn_to(scene, kOther);
  EXPECT_EQ(scene.runner(kPlayer2).body.position, point(29.5, 11));
  expect_turn_to(scene, kHere);
  EXPECT_EQ(scene.position(kPlayer2), point(19.5, 6));
  EXPECT_LT(scene.speed(kPlayer1), -0.14);
}

TEST(Alley, ApartTheyLeapItsGapAndGoOn) {
  Scene scene{crescent()};
  scene.hold_both(kRight, 400);
  EXPECT_TRUE(are_on(scene, kHere));
  EXPECT_GT(scene.x(kPlayer1), 55);
  EXPECT_EQ(scene.count(EventKind::Jumped), 4);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
}

TEST(Alley, HoldingDownStepsIntoTheGap) {
  Scene scene{crescent()};
  scene.hold(kPlayer1, kRight | kDown);
  EXPECT_TRUE(scene.wait_for(EventKind::Fell, 200));
}

TEST(Alley, APairLeapsAMouthThatLeadsOnlyTheOtherWay) {
  Scene scene{crescent(row_of(30, '.') + "1.2")};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight, 200);
  EXPECT_TRUE(are_on(scene, kHere));
  EXPECT_GT(scene.x(kPlayer1), 50);
  EXPECT_EQ(scene.grip(), Grip::Joined);
  EXPECT_EQ(scene.count(EventKind::Leapt), 1);
}

TEST(Alley, ACarryCrosses) {
  Scene scene{crescent()};
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer1, kHand | kUse);
  ASSERT_TRUE(scene.wait_for(EventKind::Lifted));
  scene.hold_both(kHand | kRight);
  expect_turn_to(scene, kOther);
  expect_turn_to(scene, kHere);
  EXPECT_EQ(scene.grip(), Grip::Carrying);
}

TEST(Alley, APushedCrateGoesInAndComesOutAtItsSpeed) {
  Scene scene{crescent("..1.2...C")};
  const EntityId crate = scene.world().find_object("crate_1")->id;
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  for (const StreetId street : {kOther, kHere}) {
    ASSERT_TRUE(scene.wait_for(EventKind::Turned));
    for (int tick = 0; tick < 10; ++tick, scene.wait(1)) {
      const Body body = scene.state().crates.get(crate).body;
      ASSERT_EQ(body.street, street);
      ASSERT_EQ(body.velocity, (Vec2{tuning::kPushSpeedWithHelp, {}}));
    }
  }
}

TEST(Alley, APairThatSetsOffAtTheEdgeTurnsWithoutFalling) {
  for (std::size_t from = 14; from <= 17; ++from) {
    Scene scene{crescent(row_of(from, '.') + "1.2")};
    ASSERT_TRUE(scene.join_hands());
    scene.hold_both(kHand | kRight);
    ASSERT_TRUE(scene.wait_for(EventKind::Turned, 90)) << from;
    EXPECT_EQ(scene.count(EventKind::Landed), 0) << from;
  }
}

TEST(Alley, AShutDoorKeepsThePairOutAndDoesNotHoldThem) {
  SceneLayout layout = crescent();
  layout.objects.push_back(Prop::in(Door, "door", rectangle(19, 0, 1, 6)));
  Scene scene{layout};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight, 300);
  EXPECT_TRUE(are_on(scene, kHere));
  scene.hold_both(kHand | kLeft, 60);
  EXPECT_LT(scene.x(kPlayer2), 15);
}

TEST(Alley, ARunnerWhoWasLeftBehindFollowsWithAHandOut) {
  Scene scene{crescent()};
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Turned));
  scene.hold_both(kNothing, 30);
  scene.command(kPlayer2, Command::Respawn);
  scene.hold(kPlayer2, kRight | kHand, 2);
  ASSERT_EQ(scene.runner(kPlayer2).body.street, kHere);
  ASSERT_TRUE(scene.wait_for(EventKind::Turned));
  EXPECT_TRUE(are_on(scene, kOther));
}

TEST(Alley, OneRunnerAloneCannotTurnIn) {
  Scene scene{crescent()};
  scene.hold(kPlayer2, kRight | kHand, 200);
  EXPECT_TRUE(are_on(scene, kHere));
  EXPECT_GT(scene.x(kPlayer2), 25);
}

TEST(Alley, ItsPromptAndItsStreetComeAsARunnerNears) {
  SceneLayout layout = crescent();
  layout.margin = 40;
  layout.objects.push_back(Prop::at(Checkpoint, "far_off", -38, 6).with(Property::Start));
  layout.blocks.push_back({polygon_of(rectangle(-40, 6, 40, 1))});
  layout.picture[5] = row_of(70, '.');
  Scene scene{layout};
  EXPECT_FALSE(scene.state().is_awake(kOther));
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.state().is_awake(kOther); }));
  EXPECT_LT(scene.x(kPlayer2), -5);
  EXPECT_FALSE(scene.prompts(kPlayer2, Action::TurnIn));
  ASSERT_TRUE(scene.wait_until([&] { return scene.prompts(kPlayer2, Action::TurnIn); }));
  EXPECT_NEAR(scene.x(kPlayer2), 11, 0.2);
}

// A client guesses that its partner holds on until it hears otherwise, a round trip later. So a
// turn can be undone only if letting go stops it, and the news comes after the guessed turn.
TEST(Alley, NoLateChangeOfMindUndoesATurnWithinARoundTripOfAThirdOfASecond) {
  constexpr Ticks kRoundTrip = 20;
  const auto run_up = [](Scene& scene) {
    ASSERT_TRUE(scene.join_hands());
    scene.hold_both(kHand | kRight);
  };
  Scene guessed{crescent()};
  run_up(guessed);
  ASSERT_TRUE(guessed.wait_for(EventKind::Turned));
  for (const Keys change : {kRight, kHand | kLeft, kNothing}) {
    for (Ticks before = 1; before <= kRoundTrip; ++before) {
      Scene scene{crescent()};
      run_up(scene);
      scene.wait(guessed.state().tick - before - scene.state().tick);
      scene.hold(kPlayer1, change, before);
      EXPECT_TRUE(are_on(scene, kOther)) << "keys " << change << ", " << before << " ticks before";
    }
  }
}

}  // namespace
}  // namespace handfast
