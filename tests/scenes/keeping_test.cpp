#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "common/math/shapes.hpp"
#include "common/sim/prop_shapes.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;
constexpr Property kGlobal = Property::Global;

bool is_open(const Scene& scene, const char* name) {
  const Object& object = *scene.world().find_object(name);
  return travelled(object, scene.device(name), scene.state().tick) == travel_time(object);
}

bool is_broken(const Scene& scene, const char* name) {
  return scene.device(name).broke_at != kNever;
}

TEST(Global, EveryClassTakesTheProperty) {
  for (const ClassSpec& spec : object_classes()) {
    EXPECT_EQ(std::ranges::count(spec.properties, kGlobal, &PropertySpec::key), 1) << spec.name;
  }
}

TEST(Global, ADoorStaysOpenThoughItsLeverIsLocal) {
  for (const double door_at : {10, 110}) {
    for (const char* source : {"lever", "timer"}) {
      Scene scene{layout({spot(Lever, "lever", 2), spot(Timer, "timer", 5).wired("lever"),
                          door("door", door_at).wired(source).with(kGlobal)})};
      use(scene);
      leave(scene, 0);
      scene.wait(300);
      EXPECT_TRUE(is_open(scene, "door")) << door_at << source;
      run_to(scene, 10);
      EXPECT_TRUE(is_open(scene, "door")) << door_at << source;
    }
  }
}

TEST(Global, ALocalLeverThatResetsLetsATimerElsewhereRunOut) {
  Scene scene{layout({spot(Lever, "lever", 2), spot(Timer, "timer", 110).wired("lever")})};
  use(scene);
  scene.wait(600);
  ASSERT_FALSE(scene.state().is_awake(1));
  EXPECT_TRUE(scene.device("timer").on);
  leave(scene, 0);
  scene.wait(200);
  EXPECT_FALSE(scene.device("timer").on);
}

TEST(Global, ABridgeInASleepingStreetIsCutByAPulse) {
  for (const int global : {0, 1}) {
    Scene scene{
        layout({spot(Winch, "winch", 2),
                bridge("bridge", 100).wired("winch", Property::CutBy).with(kGlobal, global)})};
    ASSERT_FALSE(scene.state().is_awake(1));
    use(scene);
    scene.wait(600);
    run_to(scene, 60);
    EXPECT_TRUE(is_broken(scene, "bridge")) << global;
  }
}

TEST(Global, ACrateSlidesOnThroughAStreetThatNobodyIsNear) {
  const auto rest_of = [](bool is_followed) {
    SceneLayout ice = layout({crate("crate", 6).with(kGlobal), plate("plate", 13)});
    ice.picture[6].replace(5, 30, 30, 'i');
    ice.seam = 12;
    ice.margin = 60;
    ice.blocks.push_back({one_sided_line(point(-60, 6), point(0, 6))});
    Scene scene{ice};
    scene.hold(kPlayer2, kRight);
    EXPECT_TRUE(scene.wait_until([&] { return scene.position("crate").x > 9_fx; }));
    scene.hold(kPlayer2, kLeft | kJump, 30);
    scene.hold_both(is_followed ? kNothing : kLeft, 1500);
    EXPECT_EQ(scene.state().is_awake(1), is_followed);
    EXPECT_TRUE(scene.device("plate").on);
    return scene.position("crate");
  };
  EXPECT_EQ(rest_of(false), rest_of(true));
}

TEST(Global, WhatNobodyTouchedLeavesNothingInTheState) {
  Scene scene{layout({crate("crate", 20).with(kGlobal), spot(Lever, "lever", 9).with(kGlobal),
                      door("door", 10).wired("lever").with(kGlobal)})};
  leave(scene, 0);
  const State& state = scene.state();
  EXPECT_EQ(state.parked.size() + state.crates.size() + state.undo.size(), 0U);
  EXPECT_EQ(state.devices.awake.size() + state.devices.asleep.size(), 0U);
}

TEST(Global, CopiesOfAStateShareWhatSleepsAndDoNotSeeEachOthersChanges) {
  Scene scene{layout({crate("crate", 6).with(kGlobal), spot(Lever, "lever", 2).with(kGlobal)})};
  use(scene);
  push_past(scene, "crate", 10);
  leave(scene, 0);
  const State asleep = scene.state();
  scene.wait(100);
  EXPECT_TRUE(scene.state().parked.shares_rows_with(asleep.parked));
  EXPECT_TRUE(scene.state().devices.asleep.shares_rows_with(asleep.devices.asleep));
  run_to(scene, 60);
  EXPECT_EQ(scene.state().parked.size() + scene.state().devices.asleep.size(), 0U);
  EXPECT_EQ(asleep.parked.size() + asleep.devices.asleep.size(), 2U);
}

// Each of these raises a flag of its own name when the winch is turned.
std::vector<Object> puzzle(double x) {
  std::vector<Object> objects{
      spot(Winch, "winch", 2),
      door("door", x).wired("winch"),
      bridge("drawn", x).wired("winch"),
      bridge("cut", x + 7).wired("winch", Property::CutBy).with(Property::Seconds, 60),
      Prop::in(Tree, "tree", rectangle(x, 7.5, 1, 2)).wired("winch"),
      spot(Timer, "timer", x).wired("winch").with(Property::Seconds, 10)};
  for (std::size_t i = 1; i < 6; ++i) {
    const std::string flag = objects[i].name + "_done";
    objects[i].wires.push_back({Property::Raises, flag});
    objects.push_back(spot(Flag, flag, 115));
  }
  return objects;
}

TEST(Flags, KeepEachKindOfPropSolvedThroughSleepAndRestart) {
  for (const double x : {10, 100}) {
    Scene scene{layout(puzzle(x))};
    const auto expect_solved = [&](const char* when) {
      EXPECT_TRUE(is_open(scene, "door") && is_open(scene, "drawn")) << x << when;
      EXPECT_TRUE(is_broken(scene, "cut") && is_broken(scene, "tree")) << x << when;
      EXPECT_TRUE(scene.device("timer").on) << x << when;
    };
    EXPECT_FALSE(scene.device("door_done").on);
    scene.hold(kPlayer1, kUse, 3);
    scene.hold(kPlayer1, kNothing, 200);
    expect_solved(" at once");
    leave(scene, 0);
    leave(scene, 1);
    restart(scene);
    run_to(scene, kSeam);
    expect_solved(" later");
  }
}

TEST(Flags, AreRaisedByWiresAndReadByWiresWhileTheirStreetSleeps) {
  Scene scene{
      layout({spot(Winch, "winch", 2), plate("plate", 12),
              spot(Flag, "both", 110).wired("winch").wired("plate").with(Property::NeedsAll),
              door("door", 10).wired("both")})};
  scene.hold(kPlayer1, kUse, 400);
  EXPECT_FALSE(scene.device("both").on);
  scene.hold(kPlayer2, kRight, 90);
  scene.hold_both(kNothing, 400);
  EXPECT_FALSE(scene.device("plate").on || scene.state().is_awake(1));
  EXPECT_TRUE(is_open(scene, "door"));
}

TEST(Flags, HoldALeverOnAndWithdrawItsPrompt) {
  Scene scene{
      layout({spot(Lever, "lever", 2).wired("done", Property::Raises), spot(Flag, "done", 5)})};
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::Turn));
  use(scene);
  EXPECT_FALSE(scene.prompts(kPlayer1, Action::Turn));
  use(scene);
  leave(scene, 0);
  EXPECT_TRUE(scene.device("lever").on);
}

TEST(Flags, KeepABeatenEnemyBeaten) {
  for (const bool has_flag : {false, true}) {
    Object enemy = Prop::at(Enemy, "enemy", 30, 9);  // over the void
    if (has_flag) enemy.wires.push_back({Property::Raises, "done"});
    Scene scene{layout({enemy, spot(Flag, "done", 5)})};
    ASSERT_TRUE(scene.wait_for(EventKind::EnemyBeaten));
    restart(scene);
    scene.wait(300);
    EXPECT_EQ(scene.count(EventKind::EnemyBeaten), has_flag ? 1 : 2);
  }
}

TEST(Flags, MustBeOfTheClassFlag) {
  const auto world = world_from(
      layout({spot(Lever, "lever", 2).wired("winch", Property::Raises), spot(Winch, "winch", 5)}));
  ASSERT_FALSE(world);
  EXPECT_THAT(world.error().message, testing::HasSubstr("'winch', which is not a flag"));
}

}  // namespace
}  // namespace handfast
