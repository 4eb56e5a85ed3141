#include <gtest/gtest.h>

#include "common/math/shapes.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

using enum ObjectClass;

// Something to stand on from `left` to `left + 6`, with both its ends at y = 3.
struct Flooring {
  const char* name;
  void (*lay)(SceneLayout& layout, double left);
};

std::string named(const char* kind, double left) { return kind + std::to_string(left); }

const std::array<Flooring, 9> kFloorings{{
    {"tile", [](SceneLayout& layout,
                double left) { layout.blocks.push_back({polygon_of(rectangle(left, 3, 6, 1))}); }},
    {"thin",
     [](SceneLayout& layout, double left) {
       layout.blocks.push_back({one_sided_line(point(left, 3), point(left + 6, 3))});
     }},
    {"hill",
     [](SceneLayout& layout, double left) {
       layout.blocks.push_back({make_shape(ShapeKind::LowerRight, rectangle(left, 0, 3, 3))});
       layout.blocks.push_back({make_shape(ShapeKind::LowerLeft, rectangle(left + 3, 0, 3, 3))});
     }},
    {"dip",
     [](SceneLayout& layout, double left) {
       layout.blocks.push_back({make_shape(ShapeKind::LowerLeft, rectangle(left, 3, 3, 3))});
       layout.blocks.push_back({make_shape(ShapeKind::LowerRight, rectangle(left + 3, 3, 3, 3))});
     }},
    {"crate",
     [](SceneLayout& layout, double left) {
       layout.objects.push_back(Prop::in(Crate, named("crate", left), rectangle(left, 3, 6, 2)));
       layout.blocks.push_back({polygon_of(rectangle(left, 5, 6, 1))});
     }},
    {"door",
     [](SceneLayout& layout, double left) {
       layout.objects.push_back(Prop::in(Door, named("door", left), rectangle(left, 3, 6, 1)));
     }},
    {"bridge",
     [](SceneLayout& layout, double left) {
       layout.objects.push_back(
           Prop::bridge(named("bridge", left), point(left, 3), point(left + 6, 3)));
     }},
    {"platform",
     [](SceneLayout& layout, double left) {
       layout.objects.push_back(
           Prop::platform(named("platform", left), point(left + 3, 2.875), point(left + 3, 3.125))
               .with(Property::Width, 6_fx)
               .with(Property::Speed, 0.5_fx));
     }},
    {"ladder",
     [](SceneLayout& layout, double left) {
       layout.objects.push_back(Prop::in(Ladder, named("ladder", left), rectangle(left, 3, 6, 2)));
     }},
}};

void expect_smooth_run(const SceneLayout& layout, Seat seat, Keys way) {
  Scene scene{layout};
  scene.hold(seat, way, 35);
  for (int tick = 0; tick < 100; ++tick) {
    const double before = scene.x(seat);
    scene.wait(1);
    ASSERT_TRUE(scene.runner(seat).body.on_ground()) << "at x = " << before;
    ASSERT_NEAR(std::abs(scene.x(seat) - before), 0.15, 0.001) << "at x = " << before;
  }
}

TEST(FloorJoin, EveryKindIsRunBothWaysWithNoLostSpeedAndNoTickInTheAir) {
  const std::string air(28, '.');
  for (const Flooring& first : kFloorings) {
    for (const Flooring& second : kFloorings) {
      for (const int seam : {0, 14}) {
        SCOPED_TRACE(std::string{first.name} + " to " + second.name + ", seam " +
                     std::to_string(seam));
        SceneLayout layout{.picture = {air, air, ".1........................2.",
                                       "########............########", air, air},
                           .seam = seam};
        first.lay(layout, 8);
        second.lay(layout, 14);
        expect_smooth_run(layout, kPlayer1, kRight);
        expect_smooth_run(layout, kPlayer2, kLeft);
      }
    }
  }
}

TEST(Sweep, NothingTunnelsAtTheTopSpeed) {
  const std::array<Polygon, 3> thin{
      {polygon_of(rectangle(20, -30, 0.01, 60)), one_sided_line(point(20, 30), point(20, -30)),
       make_shape(ShapeKind::RisingLine, rectangle(15, -30, 10, 60))}};
  for (const Polygon& wall : thin) {
    Scene scene{SceneLayout{.picture = Picture(30, std::string(40, '.')),
                            .objects = {Prop::at(Checkpoint, "start", 1, 1)},
                            .blocks = {{wall}}}};
    const Solids solids{scene.world(), scene.state()};
    for (int phase = 0; phase < 50; ++phase) {
      Body body{.position = point(5 + phase / 50.0, 5)};
      for (int tick = 0; tick < 30; ++tick) {
        body.velocity = {tuning::kTopSpeed, -0.1_fx};
        Mover{solids, body}.move();
      }
      ASSERT_LT(body.position.x, 20_fx) << phase;
    }
  }
}

TEST(Sweep, TheFastestLaunchStopsAtAThinWall) {
  for (int phase = 0; phase < 10; ++phase) {
    const double wall = 24 + phase * 0.05;
    Scene scene{SceneLayout{.picture = {"1.2" + std::string(37, '.'), std::string(40, '#')},
                            .objects = {Prop::at(Post, "post", 16, 1)},
                            .blocks = {{polygon_of(rectangle(wall, -20, 0.01, 21))}}}};
    ASSERT_TRUE(scene.join_hands());
    scene.hold_both(kHand | kRight, 40);
    scene.hold(kPlayer1, kHand | kRight | kUse);
    ASSERT_TRUE(scene.wait_for(EventKind::Slung));
    ASSERT_TRUE(scene.wait_until_standing(kPlayer2));
    EXPECT_NEAR(scene.x(kPlayer2), wall - 0.375, 0.001);
  }
}

TEST(Seam, CrossingChangesOnlyCoordinates) {
  const auto trace = [](int seam) {
    Scene scene{SceneLayout{.picture = {"1.2....C" + std::string(32, '.'), std::string(40, '#')},
                            .seam = seam}};
    std::vector<Vec2> positions;
    scene.watch([&] {
      positions.insert(positions.end(),
                       {scene.position(0), scene.position(1), scene.position("crate_1")});
    });
    EXPECT_TRUE(scene.join_hands());
    scene.hold_both(kHand | kRight, 150);
    scene.hold(kPlayer1, kHand | kThrow | kLeft, 120);
    EXPECT_GT(scene.position("crate_1").x, 17_fx);
    EXPECT_LT(scene.x(kPlayer2), 10);
    return positions;
  };
  for (int seam = 10; seam <= 18; ++seam) EXPECT_EQ(trace(seam), trace(0)) << seam;
}

TEST(Sleep, LocalThingsResetAndGlobalOnesStayAndKeepTheirPlatesPressed) {
  for (const int global : {0, 1}) {
    Scene scene{SceneLayout{
        .picture = {".1" + std::string(78, '.'), std::string(80, '#')},
        .objects = {Prop::in(Crate, "crate", rectangle(4, 0, 1, 1)).with(Property::Global, global),
                    Prop::in(Plate, "plate", rectangle(7, 0.75, 4, 0.25)),
                    Prop::at(Lever, "lever", 1, 1).with(Property::Global, global)},
        .seam = 20}};
    scene.hold(kPlayer1, kUse, 1);
    scene.hold_both(kRight, 60);
    scene.hold_both(kNothing, 20);
    const Vec2 left_at = scene.position("crate");
    ASSERT_TRUE(scene.device("plate").on);

    scene.hold_both(kRight | kJump);
    ASSERT_TRUE(scene.wait_until([&] { return scene.x(kPlayer1) > 49 && scene.x(kPlayer2) > 49; }));
    scene.wait(tuning::kSleepTicks - 20);
    EXPECT_TRUE(scene.state().is_awake(0));
    scene.wait(30);
    ASSERT_FALSE(scene.state().is_awake(0));
    EXPECT_EQ(scene.state().crates.size(), 0U);
    EXPECT_EQ(scene.device("plate").on, global == 1);

    scene.hold(kPlayer1, kLeft);
    ASSERT_TRUE(scene.wait_until([&] { return scene.state().is_awake(0); }));
    EXPECT_EQ(scene.state().crates.size() + scene.state().parked.size(), 1U);
    EXPECT_EQ(scene.position("crate"), global == 1 ? left_at : point(4.5, 1));
    EXPECT_EQ(scene.device("lever").on, global == 1);
  }
}

}  // namespace
}  // namespace handfast
