#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <set>
#include <utility>
#include <vector>

#include "common/sim/outcrop.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/scenes/tool_scene.hpp"

namespace handfast {
namespace {

Prop masonry(Box area = rectangle(0, 0, 20, 10)) {
  return Prop::in(ObjectClass::Masonry, "masonry", area);
}

Scene quarry(std::vector<Object> objects) {
  Scene scene{SceneLayout{.picture = {"####################",   //
                                      "#...................",   //
                                      "#...................",   //
                                      "#...................",   //
                                      "#................###",   //
                                      "#................###",   //
                                      "#\\...............###",  //
                                      "##\\..............###",  //
                                      "###\\..2.1........###",  //
                                      "####################"},
                          .objects = std::move(objects)}};
  choose_stone(scene);
  return scene;
}

void grow_at(Scene& scene, Vec2 target) {
  send_at(scene, kAlchemist, target);
  follow_flight(scene);
  scene.wait(Outcrop::kFullGrowth);
}

int standing(const Scene& scene) {
  return static_cast<int>(std::ranges::count_if(scene.state().spawned.outcrops, [&](auto& row) {
    return is_standing(row.value, scene.state().tick);
  }));
}

const Outcrop& first_outcrop(const Scene& scene) {
  return scene.state().spawned.outcrops.begin()->value;
}

void expect_nobody_inside(Scene& scene) {
  scene.watch([&scene] {
    const State& state = scene.state();
    ASSERT_EQ(check_nobody_inside_a_solid({scene.world(), state, {}, state, {}}), std::nullopt);
  });
}

TEST(Stone, IsAngledByTheSurfaceThatItHits) {
  struct Row {
    const char* surface;
    Vec2 target;
    Vec2 heading;
  };
  for (const Row& row :
       {Row{"floor", point(12, 9), point(0, -1)}, Row{"wall", point(17, 6.5), point(-1, 0)},
        Row{"slope", point(2.5, 7.5), point(0.707, -0.707)},
        Row{"ceiling", point(9, 0.75), point(0, 1)},
        Row{"inner corner", point(16.75, 9), point(-0.707, -0.707)},
        Row{"outer corner", point(17, 4), point(-0.707, -0.707)}}) {
    SCOPED_TRACE(row.surface);
    Scene scene = quarry({masonry()});
    grow_at(scene, row.target);
    ASSERT_EQ(standing(scene), 1);
    EXPECT_EQ(first_outcrop(scene).growth, Outcrop::kFullGrowth);
    EXPECT_TRUE(is_within(first_outcrop(scene).heading - row.heading, 0.01_fx));
  }
}

TEST(Stone, EveryShapeIsConvexAndDifferentAndHasALevelTop) {
  std::set<std::int32_t> tops;
  for (std::uint32_t counter = 0; counter < kSpawnPeriod; ++counter) {
    const double angle = counter % 16 * std::numbers::pi / 8;
    Outcrop outcrop{.heading = point(std::cos(angle), std::sin(angle))};
    for (outcrop.growth = 1; outcrop.growth <= Outcrop::kFullGrowth; ++outcrop.growth) {
      const auto shape = outcrop_shape(spawned_entity(Role::Alchemist, counter), outcrop);
      ASSERT_TRUE(shape && is_convex_and_clockwise(*shape)) << counter;
      if (outcrop.growth < Outcrop::kFullGrowth) continue;
      Fixed floor;
      for (std::size_t i = 0; i < shape->count; ++i) {
        const Vec2 along = shape->edge_end(i) - shape->edge_start(i);
        if (abs(along.y) * 2 <= along.x) floor += along.x;
      }
      EXPECT_GE(floor, 0.4_fx) << counter;
      tops.insert(bounds_of(*shape).min.y.raw);
    }
  }
  EXPECT_GT(tops.size(), kSpawnPeriod * 9 / 10);
}

TEST(Stone, TakesHoldOnlyOnTheTerrainThatIsMarked) {
  Scene scene = quarry({masonry(rectangle(11, 7, 3, 3)),
                        Prop::in(ObjectClass::Crate, "crate", rectangle(13, 8, 1, 1))});
  grow_at(scene, point(10, 9));
  grow_at(scene, point(13.5, 8));
  EXPECT_EQ(scene.count(EventKind::StoneSplashed), 2);
  EXPECT_EQ(standing(scene), 0);
  grow_at(scene, point(11.5, 9));
  EXPECT_EQ(standing(scene), 1);
}

TEST(Stone, IsMantledAndStoodOnThenCracksAndCrumblesFromUnderARunner) {
  Scene scene = quarry({masonry()});
  expect_nobody_inside(scene);
  grow_at(scene, point(12, 9));
  const Tick began_at = first_outcrop(scene).began_at;
  scene.hold(kAlchemist, kRight | kUp);
  ASSERT_TRUE(scene.wait_for(EventKind::Mantled));
  scene.hold(kAlchemist, kNothing, 40);
  EXPECT_TRUE(is_spawned(scene.runner(kAlchemist).body.ground));
  EXPECT_LT(scene.y(kAlchemist), 7.5);

  ASSERT_TRUE(scene.wait_for(EventKind::StoneCracked));
  EXPECT_EQ(scene.state().tick - began_at, 240U);
  ASSERT_TRUE(scene.wait_for(EventKind::StoneCrumbled));
  EXPECT_EQ(scene.state().tick - began_at, 300U);
  scene.wait(30);
  EXPECT_EQ(scene.y(kAlchemist), 9);
  EXPECT_EQ(scene.state().spawned.outcrops.size(), 0U);
}

TEST(Stone, IsBuiltOnAndAShotBringsDownAllThatItBears) {
  Scene scene = quarry({masonry(rectangle(11, 9, 2, 1))});
  grow_at(scene, point(12, 9));
  grow_at(scene, point(12, 7));
  ASSERT_EQ(standing(scene), 2);
  send_at(scene, kStriker, point(12, 8.5));
  ASSERT_TRUE(scene.wait_for(EventKind::ShotSpent, 30));
  EXPECT_EQ(standing(scene), 0);
  EXPECT_EQ(scene.count(EventKind::StoneCrumbled), 2);
}

TEST(Stone, MasonryThatBearsOnePieceGivesUpTheOldForTheNew) {
  Scene scene = quarry({masonry().with(Property::Pieces, 1)});
  grow_at(scene, point(12, 9));
  grow_at(scene, point(12, 7));
  EXPECT_EQ(scene.count(EventKind::StoneGrew), 1);
  grow_at(scene, point(4.75, 9));
  EXPECT_EQ(scene.count(EventKind::StoneGrew), 2);
  EXPECT_EQ(standing(scene), 1);
}

TEST(Stone, WaitsForABodyToLeaveRatherThanTrappingIt) {
  for (int quarter = -6; quarter <= 6; ++quarter) {
    SCOPED_TRACE(quarter);
    Scene scene = quarry({masonry()});
    expect_nobody_inside(scene);
    const Vec2 before = scene.position(kStriker);
    grow_at(scene, before + point(quarter / 4.0, 0));
    EXPECT_EQ(scene.position(kStriker), before);
    if (quarter != 0) continue;
    EXPECT_EQ(first_outcrop(scene).growth, 0);
    scene.hold(kStriker, kRight, 50);
    EXPECT_EQ(first_outcrop(scene).growth, Outcrop::kFullGrowth);
  }
}

TEST(Stone, GivesWayToADoorAndToARunnerWhomADoorPressesAgainstIt) {
  Scene scene = quarry({masonry(), Prop::at(ObjectClass::Lever, "lever", 8.5, 9),
                        Prop::in(ObjectClass::Door, "ram", rectangle(7.25, 6, 0.5, 3))
                            .wired("lever")
                            .with(Property::SlideX, 5_fx)
                            .with(Property::Seconds, 60)});
  expect_nobody_inside(scene);
  grow_at(scene, point(12, 9));
  scene.hold(kAlchemist, kUse, 70);
  EXPECT_EQ(standing(scene), 0);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
  EXPECT_GT(scene.x(kAlchemist), 13);
}

TEST(Stone, EndsWithItsStreetsSleep) {
  Scene scene{SceneLayout{.picture = hall(70, 4, 4, 5),
                          .objects = {masonry(rectangle(0, 3, 3, 1)).with(Property::Seconds, 1800)},
                          .seam = 10}};
  choose_stone(scene);
  grow_at(scene, point(1.5, 3));
  scene.hold_both(kRight);
  ASSERT_TRUE(scene.wait_until([&] { return standing(scene) == 0; }, 900));
  EXPECT_FALSE(scene.state().is_awake(0));
}

TEST(Stone, EndsWithFireAndShotsWhenTheSectionRestarts) {
  Scene scene = quarry({masonry()});
  grow_at(scene, point(12, 9));
  scene.command(kAlchemist, Command::CyclePotion);
  grow_at(scene, point(5, 9));
  send_towards(scene, kStriker, kUp);
  const Spawned& spawned = scene.state().spawned;
  ASSERT_EQ(spawned.projectiles.size() + spawned.blasts.size() + spawned.outcrops.size(), 3U);
  for (const Seat seat : {kAlchemist, kStriker}) scene.command(seat, Command::RestartSection);
  scene.wait(2);
  EXPECT_EQ(spawned.projectiles.size() + spawned.blasts.size() + spawned.outcrops.size(), 0U);
}

}  // namespace
}  // namespace handfast
