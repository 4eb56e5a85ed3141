#include <gtest/gtest.h>

#include "common/math/shapes.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

// Runner 1 at the foot of a wall that begins at x = 6.
SceneLayout wall(double height, Surface surface = {}) {
  return {.picture = {"....1...........", "################"},
          .blocks = {{polygon_of(rectangle(6, 1 - height, 10, height)), surface}}};
}

bool climbs(Scene& scene, Keys keys) {
  scene.hold(kPlayer1, kRight, 20);
  scene.hold(kPlayer1, keys);
  return scene.wait_until(
      [&] {
        return scene.runner(kPlayer1).body.on_ground() && scene.x(kPlayer1) > 6 &&
               scene.y(kPlayer1) < 0;
      },
      120);
}

TEST(Ledge, AJumpAndAMantleClearFourAndAHalfTilesButNotFive) {
  Scene low{wall(4.5)};
  EXPECT_TRUE(climbs(low, kRight | kJump));
  EXPECT_EQ(low.count(EventKind::GrabbedLedge), 1);
  Scene high{wall(5)};
  EXPECT_FALSE(climbs(high, kRight | kJump));
}

TEST(Ledge, ARunnerHangsUntilTheyClimbOrDrop) {
  Scene scene{wall(4.5)};
  scene.hold(kPlayer1, kRight | kJump);
  ASSERT_TRUE(scene.wait_for(EventKind::GrabbedLedge));
  const double height = scene.y(kPlayer1);
  scene.hold(kPlayer1, kNothing, 60);
  EXPECT_EQ(scene.y(kPlayer1), height);
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::Climb));
  scene.hold(kPlayer1, kDown, 60);
  EXPECT_EQ(scene.y(kPlayer1), 1);
}

TEST(Ledge, ClimbIsOfferedFromTheGroundExactlyWhenUpWorks) {
  for (const double height : {1.5, 2.0, 2.5}) {
    Scene scene{wall(height)};
    scene.hold(kPlayer1, kRight, 30);
    const bool is_offered = scene.prompts(kPlayer1, Action::Climb);
    EXPECT_EQ(is_offered, height <= 2) << height;
    EXPECT_EQ(climbs(scene, kUp | kRight), is_offered) << height;
  }
}

TEST(Ledge, ClimbIsOfferedInMidJump) {
  Scene scene{wall(4)};
  scene.hold(kPlayer1, kRight, 30);
  scene.hold(kPlayer1, kJump);
  ASSERT_TRUE(scene.wait_until([&] { return scene.prompts(kPlayer1, Action::Climb); }, 30));
  EXPECT_FALSE(scene.runner(kPlayer1).body.on_ground());
  scene.hold(kPlayer1, kUp | kJump, 40);
  EXPECT_EQ(scene.y(kPlayer1), -3);
}

TEST(Ledge, IsNotClimbedWhereTheBodyWouldNotFit) {
  SceneLayout layout = wall(2);
  layout.blocks.push_back({polygon_of(rectangle(6, -12, 10, 9.75))});
  Scene scene{layout};
  scene.hold(kPlayer1, kRight, 30);
  EXPECT_FALSE(scene.prompts(kPlayer1, Action::Climb));
  EXPECT_FALSE(climbs(scene, kUp | kRight));
  EXPECT_EQ(scene.count(EventKind::Mantled), 0);
}

TEST(Ledge, RoundAndJaggedShapesAreMantled) {
  SceneLayout round{.picture = wall(1).picture,
                    .blocks = {{make_shape(ShapeKind::Circle, rectangle(6, -3.25, 4.25, 4.25))}}};
  Scene boulder{round};
  EXPECT_TRUE(climbs(boulder, kRight | kJump));
  EXPECT_EQ(boulder.count(EventKind::Mantled), 1);

  SceneLayout jagged = wall(4);
  for (int tooth = 0; tooth < 8; ++tooth) {
    const double left = 6 + 0.4 * tooth;
    jagged.blocks.push_back(
        {{{point(left, -3), point(left + 0.1, -3.3 - 0.05 * (tooth % 3)), point(left + 0.4, -3)},
          3,
          0b111}});
  }
  Scene rocks{jagged};
  EXPECT_TRUE(climbs(rocks, kRight | kJump));
  EXPECT_EQ(rocks.count(EventKind::Mantled), 1);
}

TEST(Wall, OnlyARoughOneIsSlidDownAndJumpedFrom) {
  for (const bool rough : {true, false}) {
    Scene scene{wall(20, {.rough = rough})};
    scene.hold(kPlayer1, kRight | kJump, 35);
    EXPECT_EQ(scene.runner(kPlayer1).body.velocity.y < 0.07_fx, rough);
    scene.hold(kPlayer1, kRight, 1);
    scene.hold(kPlayer1, kRight | kJump, 8);
    EXPECT_EQ(scene.x(kPlayer1) < 4.5 && scene.y(kPlayer1) < -3, rough);
  }
}

TEST(Wall, AChimneyIsClimbedByJumpingFromSideToSide) {
  SceneLayout layout = wall(14, {.rough = true});
  layout.blocks.push_back({polygon_of(rectangle(0, -13, 3, 14)), {.rough = true}});
  Scene scene{layout};
  for (int kick = 0; kick < 8 && scene.y(kPlayer1) > -12; ++kick) {
    scene.hold(kPlayer1, (kick % 2 == 0 ? kRight : kLeft) | kJump, 19);
    scene.hold(kPlayer1, kNothing, 1);
  }
  EXPECT_LT(scene.y(kPlayer1), -12);
}

TEST(Ladder, IsClimbedUpStoodOnAndClimbedDown) {
  SceneLayout layout = wall(8);
  layout.objects = {Prop::in(ObjectClass::Ladder, "ladder", rectangle(5, -7, 1, 8))};
  Scene scene{layout};
  EXPECT_FALSE(scene.prompts(kPlayer1, Action::Climb));
  scene.hold(kPlayer1, kRight, 30);
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::Climb));
  scene.hold(kPlayer1, kUp, 40);
  scene.hold(kPlayer1, kNothing, 30);
  EXPECT_NEAR(scene.y(kPlayer1), -3, 0.2);
  scene.hold(kPlayer1, kUp, 60);
  EXPECT_EQ(scene.y(kPlayer1), -7);
  EXPECT_TRUE(scene.runner(kPlayer1).body.on_ground());
  scene.hold(kPlayer1, kDown, 100);
  EXPECT_EQ(scene.y(kPlayer1), 1);
  EXPECT_EQ(scene.runner(kPlayer1).motion, Motion::Free);
}

TEST(Ladder, EndsOnTheThinFloorThatItStandsOn) {
  Scene scene{SceneLayout{{"....1...", "........", "........", "========", "........", "########"},
                          {Prop::in(ObjectClass::Ladder, "ladder", rectangle(4, 1, 1, 2))}}};
  scene.hold(kPlayer1, kDown, 90);
  EXPECT_EQ(scene.y(kPlayer1), 3);
}

TEST(Ladder, CanBeJumpedFrom) {
  Scene scene{
      SceneLayout{.picture = wall(1).picture,
                  .objects = {Prop::in(ObjectClass::Ladder, "ladder", rectangle(4, -7, 1, 8))}}};
  scene.hold(kPlayer1, kUp, 30);
  scene.hold(kPlayer1, kRight | kJump, 20);
  EXPECT_GT(scene.x(kPlayer1), 6);
  EXPECT_LT(scene.y(kPlayer1), -4.5);
}

}  // namespace
}  // namespace handfast
