#include <gtest/gtest.h>

#include "common/math/drag.hpp"
#include "common/math/shapes.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

constexpr double kRunSpeed = 0.15;

Picture flat(char floor) { return {"1" + std::string(79, '.'), std::string(80, floor)}; }

double jump_height(Ticks held, Ticks* apex = nullptr) {
  Scene scene{flat('#')};
  double highest = 0;
  for (Ticks tick = 1; tick < 60; ++tick) {
    scene.hold(kPlayer1, tick <= held ? kJump : kNothing, 1);
    if (1 - scene.y(kPlayer1) > highest && apex != nullptr) *apex = tick;
    highest = std::max(highest, 1 - scene.y(kPlayer1));
  }
  return highest;
}

TEST(Drag, MatchesItsReference) {
  std::vector<double> speeds;
  Fixed speed;
  for (int tick = 0; tick < 200; ++tick) {
    speed = dragged(speed + 1_fx, {0.09_fx, 0.01_fx});
    speeds.push_back(speed.to_double());
  }
  EXPECT_NEAR(speeds[0], 0.9, 0.005);
  EXPECT_NEAR(speeds[1], 1.6929, 0.005);
  EXPECT_NEAR(speeds[4], 3.4467, 0.005);
  EXPECT_NEAR(speeds.back(), 5.4659, 0.005);
}

TEST(Run, AnswersAtOnceAndReachesSixBodiesASecondInAFifthOfOne) {
  Scene scene{flat('#')};
  scene.hold(kPlayer1, kRight, 1);
  EXPECT_GT(scene.x(kPlayer1), 0.5);
  scene.wait(11);
  EXPECT_GT(scene.speed(kPlayer1), 0.95 * kRunSpeed);
  scene.wait(60);
  EXPECT_NEAR(scene.speed(kPlayer1), kRunSpeed, 0.001);
}

TEST(Run, EachMaterialHasItsOwnFriction) {
  struct Figures {
    double speed;
    double slide;
  };
  const auto on = [](char floor) {
    Scene scene{flat(floor)};
    scene.hold(kPlayer1, kRight, 200);
    const Figures before{scene.speed(kPlayer1), scene.x(kPlayer1)};
    scene.hold(kPlayer1, kNothing, 300);
    EXPECT_EQ(scene.speed(kPlayer1), 0) << floor;
    return Figures{before.speed, scene.x(kPlayer1) - before.slide};
  };
  EXPECT_LT(on('#').slide, 0.5);
  EXPECT_GT(on('i').slide, 4);
  EXPECT_LT(on('g').speed, on('#').speed);
  EXPECT_LT(on('s').speed, 0.75 * on('#').speed);
}

TEST(Run, TheEndOfAStreetIsAWall) {
  Scene scene{flat('#')};
  scene.hold(kPlayer1, kLeft | kJump, 90);
  EXPECT_EQ(scene.x(kPlayer1), 0.375);
}

TEST(Run, JaggedStoneIsWalkedAtFullSpeedOnItsHighestPoints) {
  SceneLayout layout{flat('#')};
  for (int tooth = 0; tooth < 40; ++tooth) {
    const double left = 5 + 0.3 * tooth;
    layout.blocks.push_back(
        {{{point(left, 1), point(left + 0.15, 0.7), point(left + 0.3, 1)}, 3, 0b111}});
  }
  Scene scene{layout};
  scene.hold(kPlayer1, kRight, 45);
  scene.watch([&] {
    EXPECT_TRUE(scene.runner(kPlayer1).body.on_ground());
    EXPECT_NEAR(scene.y(kPlayer1), 0.7, 0.001);
    EXPECT_NEAR(scene.speed(kPlayer1), kRunSpeed, 0.001);
  });
  EXPECT_TRUE(scene.wait_until([&] { return scene.x(kPlayer1) > 16; }));
}

TEST(Run, ASteepSlopeIsSlidDownAndNotClimbed) {
  Scene scene{SceneLayout{.picture = {".....1..........", "................", "................",
                                      "................", "................", "################"},
                          .blocks = {{make_shape(ShapeKind::LowerRight, rectangle(5, 1, 2, 4))}}}};
  ASSERT_TRUE(scene.wait_until_standing(kPlayer1));
  EXPECT_EQ(scene.y(kPlayer1), 5);
  scene.hold(kPlayer1, kRight, 60);
  EXPECT_GT(scene.y(kPlayer1), 4.5);
}

TEST(Jump, HeightFollowsHowLongItIsHeld) {
  Ticks apex = 0;
  EXPECT_NEAR(jump_height(60, &apex), 2.2 * 1.5, 0.1);
  EXPECT_NEAR(apex, 0.36 * 60, 1.5);
  EXPECT_NEAR(jump_height(1), 0.7 * 1.5, 0.2);
  EXPECT_GT(jump_height(8), jump_height(1) + 0.5);
  EXPECT_LT(jump_height(8), jump_height(60) - 0.5);
}

TEST(Jump, HoldingHalvesGravityAtTheApex) {
  Scene scene{flat('#')};
  scene.hold(kPlayer1, kJump, 21);
  const Fixed before = scene.runner(kPlayer1).body.velocity.y;
  scene.wait(1);
  EXPECT_NEAR((scene.runner(kPlayer1).body.velocity.y - before).to_double(),
              tuning::kGravity.to_double() / 2, 0.0002);
}

TEST(Jump, GraceLastsSixTicksAfterTheLedge) {
  for (const Ticks late : {6U, 7U}) {
    Scene scene{Picture{"1...........", "###.........", "###........."}};
    scene.hold(kPlayer1, kRight);
    ASSERT_TRUE(scene.wait_until_airborne(kPlayer1));
    scene.wait(late - 1);
    scene.hold(kPlayer1, kRight | kJump, 3);
    EXPECT_EQ(scene.count(EventKind::Jumped), late == 6 ? 1 : 0) << late;
  }
}

TEST(Jump, APressUpToEightTicksBeforeLandingCounts) {
  Scene timing{flat('#')};
  timing.hold(kPlayer1, kJump, 1);
  ASSERT_TRUE(timing.wait_until_standing(kPlayer1));
  const Ticks flight = timing.state().tick - 1;

  for (const Ticks early : {8U, 9U}) {
    Scene scene{flat('#')};
    scene.hold(kPlayer1, kJump, flight - early - 1);
    scene.hold(kPlayer1, kNothing, 1);
    scene.hold(kPlayer1, kJump, 20);
    EXPECT_EQ(scene.count(EventKind::Jumped), early == 8 ? 2 : 1) << early;
  }
}

TEST(Jump, AHeadThatClipsACornerSlipsRoundIt) {
  for (const double overlap : {0.3, 0.45}) {
    Scene scene{SceneLayout{.picture = {"........", "........", "...1....", "########"},
                            .blocks = {{polygon_of(rectangle(3.875 - overlap, 0, 2, 1))}}}};
    scene.hold(kPlayer1, kJump, 20);
    EXPECT_EQ(scene.y(kPlayer1) < 0.5, overlap < 0.375) << overlap;
  }
}

TEST(Jump, ThinFloorsAreJumpedThroughStoodOnAndDroppedThrough) {
  Scene scene{Picture{"........", "========", "........", "..1.....", "########"}};
  scene.hold(kPlayer1, kJump, 60);
  EXPECT_EQ(scene.y(kPlayer1), 1);
  scene.hold(kPlayer1, kDown, 10);
  EXPECT_EQ(scene.y(kPlayer1), 1);
  scene.hold(kPlayer1, kDown | kJump, 40);
  EXPECT_EQ(scene.y(kPlayer1), 4);
  EXPECT_EQ(scene.count(EventKind::Jumped), 1);
}

// A box that is solid on some sides, approached from each of the four.
TEST(Blocker, StopsExactlyWhatComesAtItsSolidSides) {
  for (unsigned mask = 0; mask < 16; ++mask) {
    const SolidSides sides{(mask & 1U) != 0, (mask & 2U) != 0, (mask & 4U) != 0, (mask & 8U) != 0};
    const auto play = [&](Box box, Keys keys, Ticks ticks) {
      Scene scene{SceneLayout{.picture = {"........1.......", "################"},
                              .blocks = {{make_shape(ShapeKind::Box, box, sides)}}}};
      scene.hold(kPlayer1, keys, ticks);
      return scene.position(kPlayer1);
    };
    EXPECT_EQ(play(rectangle(10, -2, 1, 3), kRight, 40).x < 10_fx, sides.left) << mask;
    EXPECT_EQ(play(rectangle(6, -2, 1, 3), kLeft, 40).x > 7_fx, sides.right) << mask;
    EXPECT_EQ(play(rectangle(6, -2, 5, 1), kJump, 15).y > Fixed{}, sides.bottom) << mask;
    if (!sides.bottom) {
      EXPECT_EQ(play(rectangle(6, -2, 5, 1), kJump, 90).y == -2_fx, sides.top) << mask;
    }
  }
}

TEST(Harm, ThornsWoundKnockBackAndThenSpareForAMoment) {
  Scene scene{Picture{"1.....^^^^^^^^^^^^^^", "####################"}};
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Hurt));
  EXPECT_EQ(scene.runner(kPlayer1).wounds, 1);
  scene.wait(15);
  EXPECT_LT(scene.x(kPlayer1), 4.5);
  scene.wait(tuning::kSafeTicks - 16);
  EXPECT_EQ(scene.runner(kPlayer1).wounds, 1);

  ASSERT_TRUE(scene.wait_for(EventKind::Fell));
  EXPECT_EQ(scene.count(EventKind::Hurt), tuning::kHealth);
  EXPECT_EQ(scene.runner(kPlayer1).wounds, 0);
  EXPECT_LT(scene.x(kPlayer1), 1);
}

TEST(Checkpoint, AFallReturnsEachRunnerToTheirOwnWithinASecond) {
  Scene scene{SceneLayout{.picture = {"...1.2..........", ".###########...."},
                          .objects = {Prop::at(ObjectClass::Checkpoint, "later", 9, 1)}}};
  scene.hold(kPlayer1, kRight);
  scene.hold(kPlayer2, kLeft);
  ASSERT_TRUE(scene.wait_until([&] { return scene.count(EventKind::Fell) == 1; }));
  scene.hold(kPlayer2, kNothing);
  ASSERT_TRUE(scene.wait_for(EventKind::Fell));
  scene.hold(kPlayer1, kNothing);
  ASSERT_TRUE(scene.wait_until([&] { return scene.count(EventKind::Respawned) == 2; }, 60));
  EXPECT_EQ(scene.picture()[0], "....2...1.......");
  EXPECT_EQ(scene.state().progress.checkpoint, scene.world().start());
}

TEST(Checkpoint, ARunnerCanAskToGoBack) {
  Scene scene{flat('#')};
  scene.hold(kPlayer1, kRight, 60);
  scene.hold(kPlayer1, kNothing);
  scene.command(kPlayer1, Command::Respawn);
  ASSERT_TRUE(scene.wait_for(EventKind::Respawned, 60));
  EXPECT_LT(scene.x(kPlayer1), 1);
}

}  // namespace
}  // namespace handfast
