#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/math/shapes.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

// Ways in which a player could get past a designer's walls, or lose what they had left somewhere.

namespace handfast {
namespace {

using enum ObjectClass;
using testing::HasSubstr;

Picture corridor(const std::string& floor_row) {
  const std::string stone(floor_row.size(), '#');
  return {stone, stone, stone, std::string(floor_row.size(), '.'), floor_row, stone};
}

TEST(Fence, ACrateOnTheCheckpointDoesNotRespawnARunnerThroughTheCeiling) {
  Scene scene{corridor("....1...C.2.....")};
  scene.hold(kPlayer1, kLeft, 20);
  scene.hold(kPlayer2, kLeft);
  ASSERT_TRUE(scene.wait_until([&] { return scene.position("crate_1").x < 4.7_fx; }));
  scene.hold_both(kNothing, 20);
  scene.command(kPlayer1, Command::Respawn);
  scene.wait(60);
  EXPECT_EQ(scene.y(kPlayer1), 5);
}

TEST(Fence, ACrateRecalledOntoARunnerStaysUnderTheCeiling) {
  Scene scene{SceneLayout{corridor(".1...2.........."),
                          {Prop::at(Lever, "bell", 1, 5),
                           Prop::in(Crate, "crate", rectangle(7, 4, 1, 1)).wired("bell")}}};
  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer2) > 7.4; }));
  scene.hold(kPlayer2, kNothing);
  scene.hold(kPlayer1, kUse, 60);
  EXPECT_EQ(scene.count(EventKind::CrateRecalled), 1);
  EXPECT_EQ(scene.position("crate").y, 5_fx);
}

TEST(Fence, ACliffDrawnInUnevenPiecesHasNoFootholds) {
  SceneLayout layout{{"....1...........", "################"}};
  double left = 6;
  for (int piece = 0; piece < 6; ++piece) {
    const double width = piece % 2 == 0 ? 0.5 : 0.53;
    const double top = -1 - 2 * piece;
    layout.blocks.push_back({make_shape(ShapeKind::LowerRight, rectangle(left, top, width, 2))});
    left += width;
    layout.blocks.push_back({polygon_of(rectangle(left, top, 16 - left, 2))});
  }
  Scene scene{layout};
  scene.watch([&] { ASSERT_GT(scene.y(kPlayer1), -4); });
  for (int jump = 0; jump < 10; ++jump) {
    scene.hold(kPlayer1, kRight | kJump, 30);
    scene.hold(kPlayer1, kRight, 2);
  }
}

TEST(Fence, ACheckpointIsNotTakenThroughAFloor) {
  Scene scene{SceneLayout{{"1...............", "################", "####.......#####",
                           "####.......#####", "################"},
                          {Prop::at(Checkpoint, "cellar", 7, 4)}}};
  scene.hold(kPlayer1, kRight, 90);
  EXPECT_EQ(scene.runner(kPlayer1).checkpoint, scene.world().start());
}

TEST(Fence, WorldsThatTheRulesCannotHonourAreRefused) {
  const Picture floor{"1" + std::string(29, '.'), std::string(30, '#')};
  const auto fault = [](const SceneLayout& layout) {
    const auto world = world_from(layout);
    return world ? "" : world.error().message;
  };
  EXPECT_THAT(
      fault({floor, {Prop::in(Door, "bolt", rectangle(5, 0, 1, 1)).with(Property::SlideX, 12_fx)}}),
      HasSubstr("'bolt': it opens at more than 20 tiles a second"));
  EXPECT_THAT(
      fault({.picture = floor, .blocks = {{polygon_of(rectangle(3, -2, 22, 1))}}, .seam = 12}),
      HasSubstr("more than 4 tiles past its seam"));
}

// The near street is 40 long, with a pit from 10 to 26 if asked.
SceneLayout two_streets(std::vector<Object> objects, bool has_pit = false) {
  std::string floor(120, '#');
  if (has_pit) floor.replace(10, 16, 16, '.');
  const std::string air(120, '.');
  objects.push_back(Prop::at(Checkpoint, "far_off", 100, 1));
  return {.picture = {"..1" + air.substr(3), floor, air, air, air, air},
          .objects = std::move(objects),
          .seam = 40};
}

Prop global_crate(double x, double y = 0) {
  return Prop::in(Crate, "crate", rectangle(x, y, 1, 1)).with(Property::Global);
}

// Along a gallery above everything, and out of sight of the near street.
SceneLayout with_gallery(SceneLayout layout) {
  layout.blocks.push_back({one_sided_line(point(0, -2), point(40, -2))});
  return layout;
}

void go_far(Scene& scene) {
  scene.hold_both(kJump, 60);
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer1) > 79; }));
  scene.hold_both(kNothing, 400);
}

void come_back(Scene& scene) {
  ASSERT_FALSE(scene.state().is_awake(0));
  scene.hold(kPlayer1, kLeft, 100);
  scene.hold(kPlayer1, kNothing, 90);
  ASSERT_TRUE(scene.state().is_awake(0));
}

TEST(LeftBehind, ACrateInADoorwayThatAGlobalLeverHoldsOpen) {
  Scene scene{with_gallery(
      two_streets({global_crate(4), Prop::at(Lever, "lever", 2, 1).with(Property::Global),
                   Prop::in(Door, "door", rectangle(7, -1, 1, 2))
                       .wired("lever")
                       .with(Property::SlideY, 3_fx)}))};
  scene.hold(kPlayer1, kUse, 40);
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.position("crate").x > 7.2_fx; }));
  scene.hold(kPlayer1, kNothing, 20);
  const Vec2 left_at = scene.position("crate");
  scene.watch([&] { ASSERT_EQ(scene.position("crate"), left_at); });
  go_far(scene);
  come_back(scene);
}

TEST(LeftBehind, ACrateOnABridgeOrAFerry) {
  for (const Object& support : std::initializer_list<Object>{
           Prop::bridge("support", point(10, 1), point(26, 1)).with(Property::Hang, 3_fx),
           Prop::platform("support", point(12.5, 1), point(24, 1)).with(Property::Speed, 0.5_fx)}) {
    Scene scene{with_gallery(two_streets({global_crate(12), support}, true))};
    go_far(scene);
    come_back(scene);
    EXPECT_EQ(scene.count(EventKind::CrateRecalled), 0);
    EXPECT_EQ(scene.state().crates.begin()->value.body.ground,
              scene.world().find_object("support")->id);
  }
}

TEST(LeftBehind, ACrateInASleepingStreetAnswersItsRecall) {
  Scene scene{
      with_gallery(two_streets({global_crate(4).wired("bell"), Prop::at(Lever, "bell", 79.5, 1)}))};
  scene.hold(kPlayer1, kRight, 60);
  scene.hold(kPlayer1, kNothing, 20);
  go_far(scene);
  ASSERT_FALSE(scene.state().is_awake(0));
  scene.hold(kPlayer1, kUse, 1);
  EXPECT_EQ(scene.position("crate"), point(4.5, 1));
}

TEST(LeftBehind, ATimerRunsItsWholeTime) {
  Scene scene{with_gallery(
      two_streets({Prop::at(Winch, "winch", 2, 1),
                   Prop::at(Timer, "timer", 3, 1).wired("winch").with(Property::Seconds, 1500)}))};
  scene.hold(kPlayer1, kUse, 1);
  go_far(scene);
  EXPECT_TRUE(scene.device("timer").on);
  scene.wait(900);
  EXPECT_FALSE(scene.state().is_awake(0));
}

}  // namespace
}  // namespace handfast
