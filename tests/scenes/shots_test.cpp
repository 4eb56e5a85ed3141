#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <vector>

#include "common/math/shapes.hpp"
#include "common/sim/prop_shapes.hpp"
#include "tests/scenes/tool_scene.hpp"

namespace handfast {
namespace {

enum Side : unsigned { Top, Right, Bottom, Left };
constexpr std::array<Vec2, 4> kOutwards{{{0_fx, -1_fx}, {1_fx, 0_fx}, {0_fx, 1_fx}, {-1_fx, 0_fx}}};

struct Rebound {
  Side switch_met;
  Side leaves_by;
};

struct ShapeRow {
  const char* name;
  ShapeKind shape;
  std::array<Rebound, 4> from;  // above, the right, below and the left
};

// clang-format off
constexpr std::array<ShapeRow, 8> kShapes{{
  {"box",          ShapeKind::Box,         {{{Top, Top},   {Right, Right},   {Bottom, Bottom}, {Left, Left}}}},
  {"circle",       ShapeKind::Circle,      {{{Top, Top},   {Right, Right},   {Bottom, Bottom}, {Left, Left}}}},
  {"rising_line",  ShapeKind::RisingLine,  {{{Top, Left},  {Bottom, Bottom}, {Bottom, Right},  {Top, Top}}}},
  {"falling_line", ShapeKind::FallingLine, {{{Top, Right}, {Top, Top},       {Bottom, Left},   {Bottom, Bottom}}}},
  {"lower_left",   ShapeKind::LowerLeft,   {{{Top, Right}, {Top, Top},       {Bottom, Bottom}, {Left, Left}}}},
  {"lower_right",  ShapeKind::LowerRight,  {{{Top, Left},  {Right, Right},   {Bottom, Bottom}, {Top, Top}}}},
  {"upper_left",   ShapeKind::UpperLeft,   {{{Top, Top},   {Bottom, Bottom}, {Bottom, Right},  {Left, Left}}}},
  {"upper_right",  ShapeKind::UpperRight,  {{{Top, Top},   {Right, Right},   {Bottom, Left},   {Bottom, Bottom}}}},
}};
// clang-format on

// Flies a shot in a scene that stands still, until it bounces or the ticks run out.
Projectile fly_shot(const Scene& scene, Vec2 from, Vec2 launch, Ticks ticks) {
  const Solids solids{scene.world(), scene.state()};
  Projectile shot{ProjectileKind::Shot, 0, from, launch, 1, 1};
  for (Tick tick = 2; tick < 2 + ticks; ++tick) {
    if (fly(solids, scene.state(), shot, tick).fate != Fate::Flies) break;
  }
  return shot;
}

class EachShape : public testing::TestWithParam<ShapeRow> {};

TEST_P(EachShape, TurnsAShotByTheSidesThatAreOnAndLetsItThroughTheRest) {
  const Box box = rectangle(9, 5, 2, 2);
  for (unsigned on = 1; on < 16; ++on) {
    const auto is_on = [on](Side side) { return (on >> side & 1U) != 0; };
    const Polygon shape =
        make_shape(GetParam().shape, box, {is_on(Top), is_on(Right), is_on(Bottom), is_on(Left)});
    const Scene scene{SceneLayout{.picture = hall(20, 14, 1, 2), .blocks = {{shape}}}};
    for (const Side from : {Top, Right, Bottom, Left}) {
      SCOPED_TRACE(testing::Message{} << "sides " << on << ", from " << from);
      const Rebound expected = GetParam().from[from];
      const Projectile shot =
          fly_shot(scene, box.centre() + kOutwards[from] * 2, kOutwards[from] * -0.48_fx, 9);
      ASSERT_EQ(shot.bounces, is_on(expected.switch_met) ? 1 : 0);
      if (shot.bounces == 0) continue;
      EXPECT_GT(narrow(dot(with_length(shot.launch, 1_fx), kOutwards[expected.leaves_by])),
                0.95_fx);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Ricochet, EachShape, testing::ValuesIn(kShapes),
                         [](const auto& row) { return row.param.name; });

TEST(Ricochet, ABarricadeTurnsAShotFromOneSideOnly) {
  const Scene scene{SceneLayout{.picture = hall(20, 10, 1, 2),
                                .blocks = {{one_sided_line(point(10, 8), point(10, 2))}}}};
  EXPECT_EQ(fly_shot(scene, point(8, 5), point(0.48, 0), 9).bounces, 1);
  EXPECT_EQ(fly_shot(scene, point(12, 5), point(-0.48, 0), 9).bounces, 0);
}

// The door is on the striker's `side`, and its column stands on it.
Scene doorway(int side, double door_height, double thickness) {
  const double left = side > 0 ? 10 : 10 - thickness;
  const double joint = 29 - door_height;
  Scene scene{SceneLayout{.picture = hall(20, 30, 10 - 4 * side, 10 - 2 * side),
                          .objects = {Prop::in(ObjectClass::Door, "door",
                                               rectangle(left, joint, thickness, door_height))},
                          .blocks = {{polygon_of(rectangle(left, 0, thickness, joint))}}}};
  scene.hold(kStriker, side > 0 ? kRight : kLeft, 40);
  return scene;
}

TEST(Ricochet, KickedUpAtTheJointOfADoorAndItsColumnItBouncesBackAndKeepsRising) {
  for (const int side : {-1, 1}) {
    for (int sixteenths = 8; sixteenths <= 48; ++sixteenths) {
      SCOPED_TRACE(testing::Message{} << "side " << side << ", door " << sixteenths);
      Scene scene = doorway(side, sixteenths / 16.0, sixteenths % 2 == 0 ? 0.25 : 1);
      if (sixteenths > 16) {
        send_at(scene, kStriker, point(10, 29 - sixteenths / 16.0));
      } else {
        send_towards(scene, kStriker, kUp | (side > 0 ? kRight : kLeft));
      }
      const std::vector<Place> flight = follow_flight(scene);
      for (std::size_t tick = 1; tick < 30; ++tick) {
        ASSERT_LT((flight.at(tick).position.x - 10_fx) * side, Fixed{});
        ASSERT_LE(flight[tick].position.y, flight[tick - 1].position.y);
      }
      EXPECT_LT((flight[29].position.x - 10_fx) * side, -0.5_fx);
    }
  }
}

TEST(Ricochet, ExactlyAtTheJointTheHiddenEdgeDoesNotCountUntilItShows) {
  const Scene scene = doorway(1, 3, 1);
  const Place below{0, point(9.875, 26.25)};
  const auto closed = trace(Solids{scene.world(), scene.state()}, below, point(0.25, -0.5));
  ASSERT_TRUE(closed);
  EXPECT_EQ(closed->normal, point(-1, 0));

  const Scene open{SceneLayout{.picture = hall(20, 30, 1, 2),
                               .blocks = {{polygon_of(rectangle(10, 0, 1, 26))}}}};
  const auto underside = trace(Solids{open.world(), open.state()}, below, point(0.25, -0.5));
  ASSERT_TRUE(underside);
  EXPECT_EQ(underside->normal, point(0, 1));
}

TEST(Ricochet, NothingSlipsIntoAnInnerCorner) {
  const Scene scene = doorway(1, 3, 1);
  const Solids solids{scene.world(), scene.state()};
  for (int nudge = -3; nudge <= 3; ++nudge) {
    const Vec2 from = point(9.75, 28.75) + Vec2{Fixed::from_raw(nudge), {}};
    const auto touch = trace(solids, {0, from}, point(0.5, 0.5));
    ASSERT_TRUE(touch) << nudge;
    EXPECT_TRUE(touch->point.x < 10_fx && touch->point.y < 29_fx);
  }
}

TEST(Ricochet, AFastThinPlatformBatsAShotRatherThanJumpingOverIt) {
  for (Ticks delay = 0; delay < 12; ++delay) {
    Scene scene{SceneLayout{.picture = hall(60, 8, 1, 2),
                            .objects = {Prop::platform("bat", point(30, 1), point(8, 1))
                                            .with(Property::Width, 0.5_fx)
                                            .with(Property::Height, 6_fx)
                                            .with(Property::Speed, 15_fx)}}};
    scene.wait(delay);
    send_at(scene, kStriker, point(20, 4));
    ASSERT_TRUE(scene.wait_for(EventKind::Ricocheted));
    const Projectile& shot = scene.state().spawned.projectiles.begin()->value;
    EXPECT_LT(shot.from.x, scene.position("bat").x);
    EXPECT_LT(shot.launch.x, -0.7_fx);
  }
}

TEST(Shot, IsSpentAfterItsLastBounce) {
  Scene scene{Picture{"########", "#1....2#", "########"}};
  send_towards(scene, kStriker, kUp | kLeft);
  ASSERT_TRUE(scene.wait_for(EventKind::ShotSpent));
  EXPECT_EQ(scene.count(EventKind::Ricocheted), tuning::kMostBounces);
}

TEST(Shot, TripsATargetForItsTimeAndSoOpensADoor) {
  Scene scene{SceneLayout{
      .picture = hall(20, 6, 1, 2),
      .objects = {Prop::at(ObjectClass::Target, "target", 12, 2).with(Property::Seconds, 60),
                  Prop::in(ObjectClass::Door, "door", rectangle(16, 2, 1, 3)).wired("target")}}};
  send_at(scene, kAlchemist, point(12, 1.25));
  scene.wait(120);
  EXPECT_EQ(scene.count(EventKind::SwitchedOn), 0);
  send_at(scene, kStriker, point(12, 1.25));
  ASSERT_TRUE(scene.wait_for(EventKind::ShotSpent));
  scene.wait(59);
  EXPECT_TRUE(scene.device("target").on && scene.device("door").on);
  scene.wait(1);
  EXPECT_FALSE(scene.device("target").on || scene.device("door").on);
}

TEST(Shot, MovesOnlyALeverThatIsMarkedAndNeverThroughAWall) {
  const auto trips = [](bool shootable, bool walled) {
    SceneLayout layout{
        .picture = hall(20, 6, 1, 2),
        .objects = {
            Prop::at(ObjectClass::Lever, "lever", 8, 5).with(Property::Fragile, shootable)}};
    if (walled) layout.blocks.push_back({polygon_of(rectangle(7.625, 0, 0.125, 5))});
    Scene scene{layout};
    send_at(scene, kStriker, point(8, 4.25));
    follow_flight(scene);
    return scene.device("lever").on;
  };
  EXPECT_TRUE(trips(true, false));
  EXPECT_FALSE(trips(false, false));
  EXPECT_FALSE(trips(true, true));
}

TEST(Shot, CutsTheRopeOfAFrailBridgeAndLeavesALadder) {
  for (const bool frail : {true, false}) {
    Scene scene{SceneLayout{
        .picture = hall(20, 12, 1, 2),
        .objects = {
            Prop::bridge("bridge", point(8, 4), point(14, 4)).with(Property::Fragile, frail)}}};
    send_at(scene, kStriker, point(8, 3.5));
    scene.wait(90);
    EXPECT_EQ(ladder_box(*scene.world().find_object("bridge"), scene.state()).has_value(), frail);
  }
}

TEST(Shot, WoundsAnEnemyOnceOrIsDeflectedWithOneCue) {
  for (const bool deflects : {false, true}) {
    Object enemy = dummy("dummy", 10, 5);
    if (deflects) enemy.set_text(Property::PartResponses, "deflect");
    Scene scene{SceneLayout{.picture = hall(20, 6, 1, 2), .objects = {enemy}}};
    send_at(scene, kStriker, point(10, 4));
    ASSERT_TRUE(scene.wait_for(deflects ? EventKind::EnemyDeflected : EventKind::EnemyHurt));
    scene.wait(3);
    EXPECT_EQ(scene.state().enemies.begin()->value.wounds, deflects ? 0_fx : 1_fx);
    EXPECT_EQ(scene.state().spawned.projectiles.size(), deflects ? 1U : 0U);
    EXPECT_EQ(scene.count(EventKind::EnemyDeflected) + scene.count(EventKind::EnemyHurt) +
                  scene.count(EventKind::Ricocheted) + scene.count(EventKind::ShotSpent),
              1);
  }
}

TEST(Shot, BurstsAPotionThrownStraightUpForHalfASecond) {
  int window = 0;
  for (Ticks delay = 0; delay < 60; ++delay) {
    Scene scene{hall(20, 12, 8, 6)};
    send_towards(scene, kAlchemist, kUp);
    scene.wait(delay);
    send_at(scene, kStriker, point(8.5, 3.25));
    ASSERT_TRUE(scene.wait_for(EventKind::FireSplashed));
    if (scene.count(EventKind::BurstPotion) == 0) continue;
    ++window;
    EXPECT_LT(scene.state().spawned.blasts.begin()->value.centre.y, 8_fx);
    EXPECT_EQ(scene.state().spawned.projectiles.size(), 0U);
  }
  EXPECT_GE(window, 30);
}

}  // namespace
}  // namespace handfast
