#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "common/sim/facts.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/tuning.hpp"
#include "tests/scenes/foes.hpp"

namespace handfast {
namespace {

double x_of(const Scene& scene, std::string_view name = "foe") {
  return scene.position(name).x.to_double();
}

// The least and the greatest x that it reaches in 20 s.
std::pair<double, double> range_of(Scene& scene) {
  std::pair range{x_of(scene), x_of(scene)};
  for (int tick = 0; tick < 1200; ++tick) {
    scene.wait(1);
    range = {std::min(range.first, x_of(scene)), std::max(range.second, x_of(scene))};
  }
  return range;
}

TEST(Patroller, TurnsAtEdgesWallsThornsAndTheEndOfItsBeat) {
  struct Case {
    const char* obstacle;
    Picture picture;
    double furthest;
  };
  const std::string sky(24, '.');
  const std::string floor = "###.......##############";
  for (const Case& each :
       {Case{"edge", {sky, "12......................", "###.......######........", floor}, 15.56},
        Case{"wall", {sky, "12..............#.......", floor, floor}, 15.56},
        Case{"thorns", {sky, "12..............^.......", floor, floor}, 15.56},
        Case{"beat", {sky, "12......................", floor, floor}, 18}}) {
    Scene scene{SceneLayout{.picture = each.picture, .objects = {foe("patroller", 12, 2)}}};
    const auto [least, most] = range_of(scene);
    EXPECT_NEAR(least, 10.44, 0.1) << each.obstacle;
    EXPECT_NEAR(most, each.furthest, 0.1) << each.obstacle;
    EXPECT_GE(scene.count(EventKind::EnemyTurned), 4);
  }
}

TEST(Patroller, FollowsSlopesAndCrossesASeamAsIfThereWereNone) {
  const auto over_a_hill = [](int seam) {
    Scene scene{SceneLayout{.picture = {"........................", "........................",
                                        "............/#\\.........", "12........./###\\........",
                                        "###...##############...."},
                            .objects = {foe("patroller", 8, 4).with(Property::Beat, 20_fx)},
                            .seam = seam}};
    return range_of(scene);
  };
  EXPECT_NEAR(over_a_hill(0).second, 19.56, 0.1);
  EXPECT_EQ(over_a_hill(9), over_a_hill(0));
}

TEST(Patroller, StingsAndKnocksAway) {
  Scene scene{SceneLayout{.picture = arena(1, 14), .objects = {foe("patroller", 11, kArenaFloor)}}};
  ASSERT_TRUE(scene.wait_for(EventKind::Hurt));
  EXPECT_EQ(scene.runner(kPlayer2).wounds, 1);
  EXPECT_GT(scene.speed(kPlayer2), 0);
}

TEST(Patroller, ChangesOneFactWhileItWalksAndAGuardNone) {
  for (const auto& [kind, changes] : {std::pair{"patroller", 1}, std::pair{"shield_bearer", 0}}) {
    Scene scene{SceneLayout{.picture = arena(1, 2), .objects = {foe(kind, 30, kArenaFloor)}}};
    scene.wait(10);
    const Facts before = facts_of(scene.state());
    scene.wait(30);
    EXPECT_EQ(
        std::ranges::count_if(facts_of(scene.state()),
                              [&](Fact fact) { return std::ranges::count(before, fact) == 0; }),
        changes);
  }
}

TEST(ShieldBearer, FacesTheNearerRunnerAndKeepsToOneOfTwoAsNear) {
  Scene scene{
      SceneLayout{.picture = arena(24, 35), .objects = {foe("shield_bearer", 30, kArenaFloor)}}};
  scene.wait(120);
  EXPECT_EQ(scene.count(EventKind::EnemyTurned), 0);
  scene.hold(kPlayer1, kRight, 8);
  scene.hold(kPlayer1, kNothing, 60);
  EXPECT_EQ(foe_in(scene).facing, -1);
  scene.set_presence(kPlayer1, Presence::Empty);
  scene.wait(60);
  EXPECT_EQ(foe_in(scene).facing, 1);
}

TEST(ShieldBearer, IsBeatenByARealShotFromBehindAndNotFromInFront) {
  for (const bool is_behind : {false, true}) {
    Scene scene{SceneLayout{.picture = is_behind ? arena(33, 25) : arena(1, 25),
                            .objects = {foe("shield_bearer", 30, kArenaFloor)}}};
    scene.wait(60);
    scene.hold(kPlayer2, kTool, 2);
    scene.hold(kPlayer2, kNothing, 40);
    EXPECT_EQ(scene.device("foe").on, is_behind);
    EXPECT_EQ(scene.count(EventKind::EnemyDeflected), is_behind ? 0 : 1);
    EXPECT_EQ(scene.count(EventKind::EnemyHitWeakPoint), is_behind ? 1 : 0);
  }
}

TEST(ShieldBearer, DoesNotStrikeThroughAWall) {
  Picture picture = arena(31, 1);
  for (std::string& row : picture) row[30] = '#';
  Scene scene{
      SceneLayout{.picture = picture, .objects = {foe("shield_bearer", 29.4, kArenaFloor)}}};
  scene.wait(200);
  EXPECT_EQ(scene.count(EventKind::EnemyWoundUp), 0);
}

// A wind-up that the partner set off is seen a round trip late, and then a person must react.
constexpr Ticks kRoundTripAndReaction = 18 + 15;

// Whether a runner who stands this far from it is hit by its first attack, if it makes one.
std::optional<bool> is_hit(const Breed& breed, double away, std::optional<Ticks> flees_after) {
  const double height = breed.gait == Gait::Hovers ? 4 : 0;
  Scene scene{SceneLayout{
      .picture = arena(30, 1),
      .objects = {foe(breed.name, 30.5 - away, kArenaFloor - height).with(Property::Beat, 0_fx)}}};
  if (!scene.wait_for(EventKind::EnemyWoundUp, 60) || scene.count(EventKind::Hurt) > 0) {
    return std::nullopt;
  }
  scene.wait(flees_after.value_or(0));
  scene.hold(kPlayer1, flees_after ? kRight : kNothing, breed.work.wind_up + breed.work.lasts);
  return scene.count(EventKind::Hurt) > 0;
}

TEST(Attacks, HitARunnerWhoStandsAndMissOneWhoHearsOfThem300MsLate) {
  int trials = 0;
  for (const Breed& breed : breeds_of(ObjectClass::Enemy)) {
    for (int quarters = 0; quarters < 24; ++quarters) {
      const auto standing = is_hit(breed, quarters / 4.0, std::nullopt);
      if (!standing) continue;
      ++trials;
      EXPECT_TRUE(*standing) << breed.name << " from " << quarters / 4.0;
      EXPECT_EQ(is_hit(breed, quarters / 4.0, kRoundTripAndReaction), false)
          << breed.name << " from " << quarters / 4.0;
    }
  }
  EXPECT_GE(trials, 35);
}

TEST(Flier, GoesBackUpAfterADive) {
  Scene scene{SceneLayout{.picture = arena(30, 1), .objects = {foe("flier", 28, 4)}}};
  ASSERT_TRUE(scene.wait_for(EventKind::EnemyStruck));
  scene.hold(kPlayer1, kRight, 26);
  EXPECT_GT(scene.position("foe").y, 8_fx);
  scene.wait(120);
  EXPECT_EQ(scene.position("foe").y, 4_fx);
}

SceneLayout gorge(std::vector<Object> objects) {
  Picture picture(8, "########..........######");
  picture.insert(picture.begin(),
                 {std::string(24, '.'), std::string(24, '.'), "2.....1................."});
  picture.emplace_back(24, '#');
  return {.picture = picture, .objects = std::move(objects)};
}

Prop rope_bridge() {
  return Prop::bridge("bridge", point(8, 3), point(18, 3)).with(Property::Side, kFacingLeft);
}

TEST(Cutter, SnapsABridgeUnderARunnerAndLeavesALadder) {
  Scene scene{gorge({rope_bridge(), foe("cutter", 19, 3)})};
  scene.wait(120);
  EXPECT_EQ(scene.count(EventKind::EnemyWoundUp), 0);
  scene.hold(kPlayer1, kRight, 25);
  scene.hold(kPlayer1, kNothing);
  ASSERT_TRUE(scene.wait_for(EventKind::Broke, 60));
  scene.hold(kPlayer1, kLeft, 60);
  EXPECT_GT(scene.y(kPlayer1), 10);
  scene.hold(kPlayer1, kUp, 120);
  EXPECT_EQ(scene.y(kPlayer1), 3);
}

TEST(Cutter, SparesTheBridgeOfARunnerWhoStepsBackInTime) {
  Scene scene{gorge({rope_bridge(), foe("cutter", 19, 3)})};
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::EnemyWoundUp));
  scene.hold(kPlayer1, kNothing, kRoundTripAndReaction);
  scene.hold(kPlayer1, kLeft, 60);
  EXPECT_EQ(scene.count(EventKind::EnemyStruck), 1);
  EXPECT_EQ(scene.count(EventKind::Broke), 0);
}

TEST(Ally, OnceFreedWalksToItsBridgeAndExtendsIt) {
  Scene scene{gorge({rope_bridge().wired("ally"), Prop::at(ObjectClass::Lever, "lever", 6, 3),
                     Prop::at(ObjectClass::Ally, "ally", 3, 3).wired("lever")})};
  scene.wait(120);
  EXPECT_EQ(scene.count(EventKind::AllyGreeted), 0);
  scene.hold(kPlayer1, kUse);
  ASSERT_TRUE(scene.wait_for(EventKind::AllyCranked));
  EXPECT_NEAR(x_of(scene, "ally"), 7, 0.1);
  scene.wait(60);
  scene.hold(kPlayer1, kRight, 100);
  EXPECT_GT(scene.x(kPlayer1), 18);
  EXPECT_EQ(scene.y(kPlayer1), 3);
}

TEST(Enemy, SleepsUntilItsWiresRouseIt) {
  Scene scene{SceneLayout{.picture = arena(5, 1),
                          .objects = {Prop::at(ObjectClass::Lever, "lever", 5, kArenaFloor),
                                      foe("patroller", 30, kArenaFloor).wired("lever")}}};
  scene.wait(60);
  EXPECT_EQ(x_of(scene), 30);
  scene.hold(kPlayer1, kUse, 60);
  EXPECT_GT(x_of(scene), 31);
}

TEST(Enemy, OneThatFallsOutIsBeatenAndPowersItsWiresButTheWardenComesBack) {
  for (const bool is_warden : {false, true}) {
    Scene scene{SceneLayout{
        .picture = {"12..........................", "####........................"},
        .objects = {foe(is_warden ? "warden" : "patroller", 24, 1),
                    Prop::in(ObjectClass::Door, "door", rectangle(3, 0, 1, 1)).wired("foe")}}};
    scene.wait(200);
    EXPECT_EQ(scene.device("door").on, !is_warden);
    EXPECT_EQ(scene.state().enemies.size(), is_warden ? 1U : 0U);
  }
}

// The foe's street is short, and the one after it long enough to leave it behind.
class Revisit : public testing::Test {
 protected:
  void begin(std::vector<Object> objects) {
    scene.emplace(SceneLayout{.picture = arena(19, 18), .objects = std::move(objects), .seam = 16});
    scene->hold_both(kLeft, 1);
  }

  void shoot_once() {
    scene->hold(kPlayer1, kNothing);
    scene->hold(kPlayer2, kTool, 2);
    scene->hold(kPlayer2, kNothing, 90);
  }

  void go_away_and_return() {
    scene->hold_both(kRight, 280 + tuning::kSleepTicks);
    ASSERT_FALSE(scene->state().is_awake(0));
    EXPECT_EQ(scene->state().enemies.size(), 0U);
    scene->hold_both(kLeft, 200);
    ASSERT_TRUE(scene->state().is_awake(0));
  }

  [[nodiscard]] static Prop target(Fixed health) {
    return foe("dummy", 12, kArenaFloor).with(Property::Health, health);
  }

  std::optional<Scene> scene;
};

TEST_F(Revisit, ALocalEnemyIsBackAndWhole) {
  begin({target(1_fx)});
  shoot_once();
  ASSERT_EQ(scene->state().enemies.size(), 0U);
  go_away_and_return();
  EXPECT_EQ(scene->state().enemies.size(), 1U);
  EXPECT_FALSE(scene->device("foe").on);
}

TEST_F(Revisit, AGlobalOneKeepsItsWoundsAndIsNotDoubled) {
  begin({target(2_fx).with(Property::Global)});
  shoot_once();
  go_away_and_return();
  EXPECT_EQ(foe_in(*scene).wounds, 1_fx);
  EXPECT_EQ(scene->state().sleeping_enemies.size(), 0U);
}

TEST_F(Revisit, AGlobalOneStaysBeaten) {
  begin({target(1_fx).with(Property::Global)});
  shoot_once();
  go_away_and_return();
  EXPECT_EQ(scene->state().enemies.size(), 0U);
}

TEST_F(Revisit, OneWithAFlagStaysBeaten) {
  begin({target(1_fx).wired("won", Property::Raises), Prop::at(ObjectClass::Flag, "won", 3, 3)});
  shoot_once();
  go_away_and_return();
  EXPECT_EQ(scene->state().enemies.size(), 0U);
  EXPECT_TRUE(scene->device("foe").on);
}

TEST_F(Revisit, RestartingTheSectionBringsBackTheBeatenAndHealsTheWounded) {
  for (const Fixed health : {1_fx, 2_fx}) {
    for (const int is_global : {0, 1}) {
      begin({target(health).with(Property::Global, is_global)});
      shoot_once();
      ASSERT_EQ(scene->count(EventKind::EnemyHurt), 1);
      for (const Seat seat : {kPlayer1, kPlayer2}) scene->command(seat, Command::RestartSection);
      scene->wait(60);
      EXPECT_EQ(scene->state().enemies.size(), 1U);
      EXPECT_EQ(foe_in(*scene).wounds, Fixed{});
    }
  }
}

}  // namespace
}  // namespace handfast
