#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/lanterns.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/signals.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/scenes/far_streets.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;
constexpr Ticks kSecond = kTicksPerSecond;

double x_of(const Scene& scene, const char* name) { return scene.position(name).x.to_double(); }

void keep_out_of_solids(Scene& scene) {
  scene.watch([&scene] {
    const State& state = scene.state();
    ASSERT_EQ(check_nobody_inside_a_solid({scene.world(), state, {}, state, {}}), std::nullopt);
  });
}

State restored(const Scene& scene) {
  const auto save = decode_save(encode_save(take_save(scene.world(), scene.state())));
  return restore(scene.world(), save.value()).state;
}

Prop wall(std::string name, double left, Fixed slide) {
  return Prop::in(ShiftingWall, std::move(name), rectangle(left, 3, 2, 3))
      .with(Property::SlideX, slide)
      .with(Property::Seconds, kSecond);
}

Prop stand(std::string name, double x) {
  return Prop::in(LanternStand, std::move(name), rectangle(x, 2, 1, 4));
}

TEST(ShiftingWall, WaitsThenCarriesWhatIsOnItAndGoesBack) {
  Scene scene{
      layout({wall("wall", 10, 6_fx).wired("lever").with(Property::Delay, kSecond),
              spot(Lever, "lever", 2), Prop::in(Crate, "crate", rectangle(10.5, 2, 1, 1))})};
  use(scene);
  EXPECT_EQ(x_of(scene, "wall"), 11);
  ASSERT_TRUE(scene.wait_for(EventKind::WallMoved));
  scene.wait(kSecond / 2);
  EXPECT_EQ(x_of(scene, "wall"), 14);
  ASSERT_TRUE(scene.wait_for(EventKind::WallStopped, kSecond / 2));
  EXPECT_EQ(scene.position("crate"), point(17, 3));
  use(scene);
  ASSERT_TRUE(scene.wait_for(EventKind::WallStopped));
  EXPECT_EQ(scene.position("crate"), point(11, 3));
  EXPECT_EQ(scene.count(EventKind::WallMoved), 2);
}

TEST(ShiftingWall, PushesARunnerAndSendsBackOneWithNoWayOut) {
  Scene scene{layout({wall("wall", 20, -14_fx)
                          .with(Property::Seconds, 2 * kSecond)
                          .with(Property::Delay, 3 * kSecond),
                      Prop::in(Door, "stop", rectangle(5, 5.875, 0.125, 0.125))})};
  keep_out_of_solids(scene);
  run_to(scene, 15);
  ASSERT_TRUE(scene.wait_for(EventKind::WallStopped));
  EXPECT_NEAR(scene.x(kPlayer1), 6 - 0.375, 0.01);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);

  Scene trap{layout({wall("wall", 5, -5_fx)})};
  keep_out_of_solids(trap);
  ASSERT_TRUE(trap.wait_for(EventKind::WallStopped));
  EXPECT_EQ(trap.count(EventKind::Fell), 2);
}

TEST(ShiftingWall, WithNoWiresGoesToAndFroAndWithAFlagIsFoundMoved) {
  Scene scene{layout({wall("free", 10, 4_fx), spot(Lever, "lever", 2), spot(Flag, "flag", 1),
                      wall("kept", 30, 4_fx).wired("lever").wired("flag", Property::Raises),
                      wall("local", 40, 4_fx).wired("lever")})};
  std::vector<double> places;
  for (int second = 0; second < 6; ++second) {
    scene.wait(second == 0 ? 1 : kSecond);
    places.push_back(x_of(scene, "free"));
  }
  EXPECT_EQ(places, (std::vector<double>{11, 15, 15, 11, 11, 15}));
  use(scene);
  restart(scene);
  EXPECT_EQ(x_of(scene, "kept"), 35);
  EXPECT_EQ(x_of(scene, "local"), 41);

  const auto fast = world_from(layout({wall("wall", 10, 14_fx)}));
  EXPECT_NE(fast.error().message.find("more than 13 tiles a second"), std::string::npos);
}

TEST(Lantern, OutlastsAFallARestartAndASaveUntilAStandTakesIt) {
  Scene scene{layout({stand("stand", 8), spot(Checkpoint, "inside", 15),
                      stand("rack", 25).with(Property::Takes)})};
  run_to(scene, 18);
  scene.command(kPlayer1, Command::Respawn);
  scene.wait(kSecond);
  restart(scene);
  EXPECT_TRUE(lantern_of(scene.runner(kPlayer1)) && lantern_of(scene.runner(kPlayer2)));
  EXPECT_TRUE(std::ranges::all_of(restored(scene).runners, &Runner::has_lantern));
  run_to(scene, 30);
  EXPECT_EQ(scene.count(EventKind::TookLantern), 2);
  EXPECT_EQ(scene.count(EventKind::GaveUpLantern), 2);
  EXPECT_TRUE(std::ranges::none_of(restored(scene).runners, &Runner::has_lantern));
}

TEST(Lantern, IsGivenToThoseWhoBeginAtALitCheckpoint) {
  const Scene scene{layout({spot(Checkpoint, "lit", 15).with(Property::Lanterns)})};
  EXPECT_FALSE(scene.runner(kPlayer1).has_lantern);
  const State state = initial_state(scene.world(), scene.world().find_object("lit")->id);
  EXPECT_TRUE(std::ranges::all_of(state.runners, &Runner::has_lantern));
}

// A pit from 10 to 22, under three ledges.
Scene lantern_pit(bool with_stand = true) {
  const std::string air(32, '.');
  SceneLayout pit{.picture = {air, air, air, air, air, "..12" + air.substr(4),
                              "##########............##########"}};
  for (int i = 0; i < 3; ++i) {
    pit.objects.push_back(
        Prop::in(LightLedge, "ledge_" + std::to_string(i), rectangle(10 + 4 * i, 6, 4, 0.5)));
  }
  if (with_stand) pit.objects.push_back(stand("stand", 6));
  return Scene{std::move(pit)};
}

TEST(LightLedge, BearsTwoLanternsButNotOneOrNone) {
  for (const bool with_stand : {true, false}) {
    Scene pair = lantern_pit(with_stand);
    pair.hold_both(kRight, 3 * kSecond);
    EXPECT_EQ(pair.count(EventKind::Fell) == 0, with_stand);
  }
  Scene alone = lantern_pit();
  run_to(alone, 7);
  alone.hold(kPlayer2, kRight);
  ASSERT_TRUE(alone.wait_until_airborne(kPlayer2));
  EXPECT_NEAR(alone.x(kPlayer2), 14.4, 0.2);
}

TEST(LightLedge, OutlastsTheLightByItsGrace) {
  Scene scene = lantern_pit();
  run_to(scene, 8);
  scene.hold(kPlayer2, kRight, 25);
  scene.hold(kPlayer2, kNothing, kSecond);
  EXPECT_NE(way_back(scene.state(), scene.runner(kPlayer1)), WayBack::ToPartner);
  scene.hold(kPlayer1, kLeft);
  const Object& ledge = *scene.world().find_object("ledge_0");
  ASSERT_TRUE(scene.wait_until([&] { return lights_on(scene.world(), scene.state(), ledge) < 2; }));
  scene.wait(30);
  EXPECT_TRUE(scene.runner(kPlayer2).body.on_ground());
  scene.wait(2);
  EXPECT_FALSE(scene.runner(kPlayer2).body.on_ground());
}

TEST(LightLedge, NeedsTheLightsToOverlapAndAppearsRoundABodyWithoutMovingIt) {
  Scene scene{layout({stand("stand", 5), Prop::in(LightLedge, "ledge", rectangle(10, 5, 30, 1))})};
  keep_out_of_solids(scene);
  run_to(scene, 15);
  EXPECT_TRUE(scene.device("ledge").on);
  EXPECT_EQ(scene.y(kPlayer1), kFloor);
  scene.hold(kPlayer2, kRight);
  ASSERT_TRUE(scene.wait_until([&] { return scene.device("ledge").left_at != kNever; }));
  EXPECT_NEAR(scene.x(kPlayer2) - scene.x(kPlayer1), 12, 0.2);
}

TEST(Kerb, StopsACrateHoweverLowItIsDrawnButNoRunner) {
  Scene scene{layout({crate("crate", 8), Prop::in(Kerb, "low", rectangle(12, 5.9, 1, 0.1)),
                      Prop::in(Kerb, "tall", rectangle(5, 0, 1, 6))})};
  scene.hold_both(kRight, 4 * kSecond);
  EXPECT_EQ(scene.position("crate"), point(11.5, kFloor));
  EXPECT_GT(scene.x(kPlayer1), 10);
}

TEST(Drum, IsJammedOnByACrateUntilThatIsPulledAway) {
  Scene scene{layout(
      {crate("crate", 8), bridge("bridge", 20).wired("drum"),
       spot(Winch, "drum", 12).with(Property::WorkedBy, static_cast<int>(WorkedBy::Crate)),
       spot(Winch, "no_handle", 2).with(Property::WorkedBy, static_cast<int>(WorkedBy::Crate))})};
  scene.hold(kPlayer1, kUse, 10);
  EXPECT_FALSE(scene.device("no_handle").on);
  scene.hold(kPlayer2, kRight, 4 * kSecond);
  scene.hold(kPlayer2, kNothing, kSecond);
  EXPECT_TRUE(scene.device("bridge").on);
  scene.hold(kPlayer2, kUse | kLeft, kSecond);
  EXPECT_FALSE(scene.device("bridge").on);
}

// A lift from y = 4 to 0, with a siding that leaves it at y = 3 and leads right.
std::vector<Object> points() {
  return {Prop::platform("lift", point(20, 4), point(20, 0))
              .with(Property::Pause, kSecond)
              .with(Property::Global),
          Prop::along(Siding, "siding", point(20.25, 3), point(30.25, 3)).wired("lever"),
          spot(Lever, "lever", 2).with(Property::Global)};
}

TEST(Siding, IsTakenAndLeftWithNoJumpWheneverTheLeverIsPulled) {
  for (Ticks early = 0; early < 5 * kSecond; early += 13) {
    Scene scene{layout(points())};
    Vec2 last = scene.position("lift");
    double furthest = 0;
    scene.watch([&] {
      ASSERT_LE(length(scene.position("lift") - last).to_double(), 0.051) << early;
      last = scene.position("lift");
      furthest = std::max(furthest, last.x.to_double());
    });
    scene.wait(early);
    use(scene);
    ASSERT_TRUE(scene.wait_until([&] { return x_of(scene, "lift") > 21; }));
    use(scene);
    ASSERT_TRUE(scene.wait_until([&] { return last.y < 1_fx; }, 900));
    EXPECT_NEAR(furthest, 30, 0.01);
    EXPECT_EQ(scene.count(EventKind::Diverted), 2);
  }
}

TEST(Siding, IsSavedWithItsPlatformAndUndoneByARestart) {
  Scene scene{layout(points())};
  use(scene);
  ASSERT_TRUE(scene.wait_until([&] { return x_of(scene, "lift") > 25; }));
  const Object& lift = *scene.world().find_object("lift");
  const State state = restored(scene);
  EXPECT_EQ(platform_box(lift, state.devices.get(lift.id), state.tick).foot(),
            scene.position("lift"));
  restart(scene);
  scene.wait(4 * kSecond);
  EXPECT_EQ(x_of(scene, "lift"), 20);
}

TEST(Siding, MustBeginOnATrackThatHasNoOther) {
  auto objects = points();
  objects.push_back(Prop::along(Siding, "second", point(20, 2), point(25, 2)));
  EXPECT_EQ(world_from(layout(objects)).error().message,
            "'lift' has two sidings, and may have one");
  objects.back() = Prop::along(Siding, "stray", point(22, 2), point(25, 2));
  EXPECT_EQ(world_from(layout(objects)).error().message,
            "'stray' must begin within half a tile of its platform's track");
}

TEST(Platform, PausesAtEachEnd) {
  Scene scene{
      layout({Prop::platform("ferry", point(20, 2), point(23, 2)).with(Property::Pause, kSecond)})};
  scene.wait(1 + kSecond / 2);
  std::vector<double> places;
  for (int second = 0; second < 5; ++second) {
    places.push_back(std::round(x_of(scene, "ferry") * 10) / 10);
    scene.wait(kSecond);
  }
  EXPECT_EQ(places, (std::vector<double>{21.5, 23, 21.5, 20, 21.5}));
}

TEST(Bridge, ThatStretchesSinksFurtherUnderTwoAndKeepsOneWhoStays) {
  const std::string air(32, '.');
  Scene scene{SceneLayout{
      .picture = {air, air, air, air, air, "..12" + air.substr(4),
                  "######....................######", air, air, air, air, air, air},
      .objects = {
          Prop::bridge("bridge", point(6, 6), point(26, 6)).with(Property::Stretch, 2_fx)}}};
  run_to(scene, 16);
  scene.wait(kSecond);
  EXPECT_NEAR(scene.y(kPlayer1), kFloor + 5, 0.4);
  scene.command(kPlayer2, Command::Respawn);
  scene.wait(2 * kSecond);
  EXPECT_NEAR(scene.y(kPlayer1), kFloor + 3, 0.3);
}

TEST(Throw, FromARisingLiftGoesHigherByItsSpeed) {
  const auto rise = [](Fixed speed) {
    Picture sky(60, std::string(12, '.'));
    sky[57] = "....12......";
    Scene scene{SceneLayout{.picture = sky,
                            .objects = {Prop::platform("lift", point(5, 58), point(5, 2))
                                            .with(Property::Width, 8_fx)
                                            .with(Property::Speed, speed)}}};
    EXPECT_TRUE(scene.join_hands());
    scene.hold(kPlayer1, kHand | kThrow | kUp);
    EXPECT_TRUE(scene.wait_for(EventKind::Threw));
    const double from = scene.y(kPlayer2);
    EXPECT_TRUE(
        scene.wait_until([&] { return scene.runner(kPlayer2).body.velocity.y >= Fixed{}; }));
    return from - scene.y(kPlayer2);
  };
  EXPECT_NEAR(rise(0.25_fx), 6, 0.2);
  EXPECT_NEAR(rise(9_fx), 10.6, 0.3);
}

TEST(Restart, GoesAheadWhenThePartnerLeavesInsteadOfAnswering) {
  Scene scene{layout({})};
  scene.command(kPlayer1, Command::RestartSection);
  scene.wait(kSecond);
  scene.set_presence(kPlayer2, Presence::Empty);
  scene.wait(kSecond);
  EXPECT_EQ(scene.count(EventKind::Restarted), 1);
}

// A silent player's grip stays held, which must not hold the other.
TEST(Partner, WhoHasGoneKeepsNobodyInTheirArms) {
  for (const Presence gone : {Presence::Away, Presence::Empty}) {
    Scene scene{layout({})};
    ASSERT_TRUE(scene.join_hands());
    scene.hold(kPlayer2, kHand | kUse, 30);
    ASSERT_EQ(scene.grip(), Grip::Carrying);
    scene.set_presence(kPlayer2, gone);
    scene.hold(kPlayer1, kRight, 2 * kSecond);
    EXPECT_EQ(scene.grip(), Grip::None);
    EXPECT_GT(scene.x(kPlayer1), scene.x(kPlayer2) + 10);
  }
}

}  // namespace
}  // namespace handfast
