#include <gtest/gtest.h>

#include <cmath>

#include "common/base/random.hpp"
#include "common/math/rope.hpp"
#include "common/sim/prop_shapes.hpp"
#include "common/sim/tuning.hpp"
#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"
#include "tests/scenes/yard.hpp"

namespace handfast {
namespace {

using enum ObjectClass;

const Picture kFloor{"..1.2" + std::string(35, '.'), std::string(40, '#')};
const Picture kPit{"..1.2...................", "########........########",
                   "########........########"};

TEST(Crate, MovesOnTheSameTickAsItsPusherFromEitherSeat) {
  for (const char* row : {"2.1.C...........", "1.2.C..........."}) {
    Scene scene{Picture{row, "################"}};
    const Seat pusher = row[0] == '2' ? kPlayer1 : kPlayer2;
    scene.hold(pusher, kRight, 20);
    scene.watch(
        [&] { EXPECT_EQ(scene.position("crate_1").x - scene.position(pusher).x, 0.875_fx); });
    scene.wait(60);
    EXPECT_GT(scene.position("crate_1").x, 9_fx);
  }
}

TEST(Crate, AHeavyOneTakesBothAndOpposedPushesCancel) {
  Scene heavy{SceneLayout{
      kFloor, {Prop::in(Crate, "heavy", rectangle(6, -1, 2, 2)).with(Property::Heavy)}}};
  heavy.hold(kPlayer1, kRight, 90);
  EXPECT_EQ(heavy.position("heavy").x, 7_fx);
  heavy.hold(kPlayer2, kRight, 90);
  EXPECT_GT(heavy.position("heavy").x, 11_fx);

  Scene contest{Picture{"...1C2..", "########"}};
  contest.hold(kPlayer1, kRight);
  contest.hold(kPlayer2, kLeft, 60);
  EXPECT_EQ(contest.position("crate_1").x, 4.5_fx);
}

TEST(Crate, IsPulledAwayFromAWall) {
  Scene scene{Picture{"2........1C#", "############"}};
  scene.hold(kPlayer1, kRight, 10);
  scene.hold(kPlayer1, kNothing, 1);
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::Pull));
  scene.hold(kPlayer1, kUse | kLeft, 60);
  EXPECT_LT(scene.position("crate_1").x, 7_fx);
  EXPECT_EQ(scene.runner(kPlayer1).motion, Motion::Pulling);
}

TEST(Crate, FallsStacksAndCarriesItsStackAndItsRider) {
  Scene scene{Picture{"....2...........", "....C...........", "................",
                      "1...C...........", "################"}};
  scene.wait(60);
  scene.hold(kPlayer1, kRight, 80);
  scene.hold(kPlayer1, kNothing, 30);
  EXPECT_EQ(scene.picture(), (Picture{"................", "........2.......", "........C.......",
                                      ".......1C.......", "################"}));
}

TEST(Crate, ShovesAPartnerButNotIntoAWall) {
  Scene scene{Picture{"1.C.2..#", "########"}};
  scene.hold(kPlayer1, kRight, 200);
  EXPECT_EQ(scene.x(kPlayer2), 6.625);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
}

TEST(Crate, ALostOneComesBackAndALeverRecallsIt) {
  Scene lost{Picture{"1.C.....", "#####..."}};
  lost.hold(kPlayer1, kRight);
  ASSERT_TRUE(lost.wait_for(EventKind::CrateRecalled));
  EXPECT_EQ(lost.position("crate_1").x, 2.5_fx);

  Scene scene{SceneLayout{kFloor,
                          {Prop::at(Lever, "bell", 2, 1),
                           Prop::in(Crate, "crate", rectangle(6, 0, 1, 1)).wired("bell")}}};
  scene.hold(kPlayer2, kRight, 120);
  ASSERT_GT(scene.position("crate").x, 12_fx);
  scene.hold(kPlayer1, kUse, 1);
  EXPECT_EQ(scene.position("crate"), point(6.5, 1));
}

Prop door() { return Prop::in(Door, "door", rectangle(12, -3, 1, 4)); }

bool is_open(const Scene& scene) { return scene.position("door").y == -3_fx; }

TEST(Door, APlateHoldsItOpenOnlyUnderEnoughWeight) {
  Scene scene{
      SceneLayout{kFloor,
                  {Prop::in(Plate, "plate", rectangle(4, 0.75, 3, 0.25)).with(Property::Weight, 2),
                   door().wired("plate")}}};
  scene.wait(60);
  EXPECT_FALSE(is_open(scene));
  scene.hold(kPlayer1, kRight, 20);
  scene.hold(kPlayer1, kNothing, 40);
  EXPECT_TRUE(is_open(scene));
  scene.hold(kPlayer2, kRight, 90);
  EXPECT_EQ(scene.x(kPlayer2), 11.625);
}

TEST(Plate, FeelsAWholeStack) {
  Scene scene{SceneLayout{
      {"....2...", "....C...", "1...C...", "########"},
      {Prop::in(Plate, "plate", rectangle(4, 2.75, 1, 0.25)).with(Property::Weight, 3)}}};
  scene.wait(30);
  EXPECT_TRUE(scene.device("plate").on);
  scene.hold(kPlayer2, kRight, 30);
  EXPECT_FALSE(scene.device("plate").on);
}

TEST(Lever, MovesExactlyWhenItsPromptShowsEvenBesideACrate) {
  Scene scene{SceneLayout{{"2..1C...", "########"}, {Prop::at(Lever, "lever", 3, 1)}}};
  for (int press = 0; press < 20; ++press) {
    const bool is_offered = scene.prompts(kPlayer1, Action::Turn);
    const bool was_on = scene.device("lever").on;
    scene.hold(kPlayer1, kUse, 1);
    EXPECT_EQ(scene.device("lever").on != was_on, is_offered) << press;
    scene.hold(kPlayer1, kNothing, 4);
  }
  EXPECT_EQ(scene.count(EventKind::SwitchedOn), 2);
}

TEST(Door, LeversWinchesAndTimersDriveIt) {
  Scene lever{SceneLayout{kFloor, {Prop::at(Lever, "lever", 3.5, 1), door().wired("lever")}}};
  EXPECT_TRUE(lever.prompts(kPlayer1, Action::Turn));
  // Both pull at nearly the same moment, and it moves once.
  lever.hold(kPlayer1, kUse, 4);
  lever.hold(kPlayer2, kUse, 1);
  lever.hold_both(kNothing, 60);
  EXPECT_TRUE(is_open(lever));
  lever.hold(kPlayer1, kUse, 60);
  EXPECT_EQ(lever.position("door").y, 1_fx);

  Scene timed{
      SceneLayout{kFloor,
                  {Prop::at(Winch, "winch", 2, 1),
                   Prop::at(Timer, "timer", 9, 1).wired("winch").with(Property::Seconds, 120),
                   door().wired("timer")}}};
  timed.hold(kPlayer1, kUse, 200);
  timed.hold(kPlayer1, kNothing, 120);
  EXPECT_FALSE(timed.device("winch").on);
  EXPECT_TRUE(is_open(timed));
  timed.wait(5);
  EXPECT_FALSE(is_open(timed));
}

TEST(Door, CanNeedEveryWireOrBeInverted) {
  const Object left = Prop::at(Winch, "left", 2, 1);
  const Object right = Prop::at(Winch, "right", 5, 1);
  Scene all{SceneLayout{
      kFloor, {left, right, door().wired("left").wired("right").with(Property::NeedsAll)}}};
  all.hold(kPlayer1, kUse, 60);
  EXPECT_FALSE(is_open(all));
  all.hold(kPlayer2, kUse, 60);
  EXPECT_TRUE(is_open(all));

  Scene inverted{SceneLayout{kFloor, {left, door().wired("left").with(Property::Inverted)}}};
  inverted.wait(60);
  EXPECT_TRUE(is_open(inverted));
  inverted.hold(kPlayer1, kUse, 60);
  EXPECT_FALSE(is_open(inverted));
}

TEST(Door, NobodySlipsThroughOneThatIsClosing) {
  for (Ticks delay = 0; delay < 70; ++delay) {
    Scene scene{SceneLayout{kFloor, {Prop::at(Winch, "winch", 2, 1), door().wired("winch")}}};
    scene.hold(kPlayer1, kUse, 40);
    scene.hold(kPlayer2, kRight, delay);
    scene.hold(kPlayer1, kNothing);
    ASSERT_TRUE(scene.wait_until([&] { return scene.position("door").y > -0.5_fx; }));
    const bool was_past = scene.x(kPlayer2) > 12.5;
    const bool was_near = std::abs(scene.x(kPlayer2) - 12.5) < 0.2;
    scene.wait(60);
    EXPECT_TRUE(was_near || (scene.x(kPlayer2) > 12.5) == was_past) << delay;
    EXPECT_EQ(scene.count(EventKind::Fell), 0) << delay;
  }
}

TEST(Platform, CarriesRidersAStackAndALinkedPairWithoutSlipping) {
  for (const bool one_way : {false, true}) {
    Scene scene{SceneLayout{{".......C................", "....12.C................",
                             "........................", "........................"},
                            {Prop::platform("ferry", point(6, 2.25), point(16, -4))
                                 .with(Property::Width, 6_fx)
                                 .with(Property::OneWay, one_way ? 1 : 0)}}};
    ASSERT_TRUE(scene.join_hands());
    scene.wait(60);
    const auto offsets = [&] {
      const Vec2 ferry = scene.position("ferry");
      return std::array{scene.position(kPlayer1) - ferry, scene.position(kPlayer2) - ferry,
                        scene.position("crate_1") - ferry, scene.position("crate_2") - ferry};
    };
    const auto before = offsets();
    scene.watch([&] { ASSERT_EQ(offsets(), before) << scene.state().tick; });
    scene.wait(600);
    EXPECT_EQ(scene.grip(), Grip::Joined);
  }
}

TEST(Platform, SetsOffWithItsCargoWhenItsStreetWakes) {
  Scene scene{SceneLayout{
      .picture = {"1" + std::string(59, '.'), std::string(40, '#') + std::string(20, '.')},
      .objects = {Prop::platform("ferry", point(44, 1), point(56, 1)),
                  Prop::in(Crate, "cargo", rectangle(43.5, 0, 1, 1))},
      .seam = 40}};
  scene.wait(100);
  scene.hold(kPlayer1, kRight, 200);
  EXPECT_GT(scene.position("cargo").x, 48_fx);
  EXPECT_EQ(scene.count(EventKind::CrateRecalled), 0);
}

TEST(Platform, KeepsItsSpeedAlongUnevenNodesAndRoundALoop) {
  for (const auto& [name, ticks] : {std::pair{"ferry", 250U}, {"wheel", 1000U}}) {
    const Object& platform = *yard().find_object(name);
    const double speed = platform.number(Property::Speed).to_double() / kTicksPerSecond;
    for (Tick tick = 1; tick < ticks; ++tick) {
      const Device running{.on = true};
      const Vec2 step =
          platform_box(platform, running, tick).min - platform_box(platform, running, tick - 1).min;
      ASSERT_NEAR(length(step).to_double(), speed, speed / 100) << name << " at tick " << tick;
    }
  }
}

TEST(Platform, ItsSpeedCarriesIntoAJump) {
  const auto jump_from = [](Vec2 to) {
    Scene scene{
        SceneLayout{{"....1" + std::string(55, '.'), std::string(60, '.')},
                    {Prop::platform("ferry", point(4.5, 1), to).with(Property::Speed, 6_fx)}}};
    scene.wait(10);
    const Vec2 start = scene.position(kPlayer1);
    scene.hold(kPlayer1, kJump, 22);
    return scene.position(kPlayer1) - start;
  };
  EXPECT_NEAR(jump_from(point(50, 1)).x.to_double(), 2.2, 0.05);
  EXPECT_LT(jump_from(point(4.5, -30)).y, -5_fx);
}

TEST(Platform, ASqueezeNudgesARunnerClearOrRespawnsThem) {
  for (const Fixed width : {1_fx, 8_fx}) {
    Scene scene{SceneLayout{
        {"1.........2.........", "####################"},
        {Prop::platform("press", point(10.4, -3), point(10.4, 0.5)).with(Property::Width, width)}}};
    scene.wait(90);
    EXPECT_EQ(scene.count(EventKind::Fell), width == 1_fx ? 0 : 1);
    EXPECT_NEAR(scene.x(kPlayer2), width == 1_fx ? 11.275 : 1.05, 0.01);
  }
}

TEST(Tree, FallsWhenBothPushAndIsThenABridge) {
  Scene scene{SceneLayout{kPit, {Prop::in(Tree, "tree", rectangle(7, -8, 1, 9))}}};
  scene.hold(kPlayer2, kRight, 90);
  EXPECT_EQ(scene.count(EventKind::Broke), 0);
  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Broke));
  scene.hold_both(kNothing, tuning::kTreeFallTicks);
  scene.hold_both(kRight, 120);
  EXPECT_GT(scene.x(kPlayer1), 20);
  EXPECT_EQ(scene.count(EventKind::Fell), 0);
}

double slope(const Rope& rope, std::size_t segment) {
  const Vec2 along = rope.joints[segment + 1] - rope.joints[segment];
  return std::atan2(along.y.to_double(), along.x.to_double());
}

TEST(Rope, MatchesItsReference) {
  const Fixed total = rope_length({}, point(8, 0), 2_fx);
  EXPECT_NEAR(total.to_double() / 4, 2.2361, 0.005);

  const Rope loaded = hang_rope({}, point(8, 0), total, std::array{1_fx, 0_fx, 0_fx});
  EXPECT_NEAR(loaded.joints[1].x.to_double(), 1.5, 0.005);
  EXPECT_NEAR(loaded.joints[1].y.to_double(), 1.6583, 0.005);

  const Rope resting = hang_rope({}, point(8, 0), total, std::array{1_fx, 1_fx, 1_fx});
  EXPECT_NEAR(slope(resting, 0), 0.6169, 0.005);
  EXPECT_NEAR(slope(resting, 1), 0.2321, 0.005);
  EXPECT_NEAR(resting.joints[2].y.to_double(), 1.808, 0.005);
}

TEST(Rope, ItsSegmentsStayRigidUnderAnyLoadBetweenAnyAnchors) {
  Random random{7};
  for (int trial = 0; trial < 2000; ++trial) {
    const int span = random.between(4, 32);
    const Vec2 right = point(span, span * (random.unit() - 0.5));
    const Fixed total = rope_length({}, right, Fixed::nearest(0.25 + random.unit() * span / 5));
    std::vector<Fixed> weights(random.between(3, 7), 0.2_fx);
    for (int rider = random.between(0, 3); rider > 0; --rider) {
      weights[random.between(0, static_cast<int>(weights.size()) - 1)] += 3_fx;
    }
    const Rope rope = hang_rope({}, right, total, weights);
    ASSERT_EQ(rope.joints[rope.segments], right);
    for (std::size_t i = 0; i < rope.segments; ++i) {
      ASSERT_NEAR(length(rope.joints[i + 1] - rope.joints[i]).to_double(),
                  total.to_double() / static_cast<double>(rope.segments), 0.005)
          << trial;
    }
  }
}

Prop bridge() {
  return Prop::bridge("bridge", point(8, 1), point(16, 1)).with(Property::Hang, 1.5_fx);
}

TEST(Bridge, SinksUnderARiderWithoutWobbleAndRisesAgain) {
  Scene scene{SceneLayout{{"..2.........1...........", kPit[1], kPit[2]}, {bridge()}}};
  ASSERT_TRUE(scene.wait_until_standing(kPlayer1));
  const double landed = scene.y(kPlayer1);
  for (int tick = 0; tick < 120; ++tick) {
    const double before = scene.y(kPlayer1);
    scene.wait(1);
    ASSERT_GE(scene.y(kPlayer1), before - 0.002);
  }
  EXPECT_GT(scene.y(kPlayer1), landed + 0.02);
  scene.hold(kPlayer1, kRight, 200);
  EXPECT_EQ(scene.state().bridge_loads.size(), 0U);
}

TEST(Bridge, CutUnderARiderItHangsAsALadderAndGrowsBack) {
  Picture deep{"..1.2...................", kPit[1]};
  deep.insert(deep.end(), 6, kPit[2]);
  deep.emplace_back(24, '#');
  Scene scene{SceneLayout{deep,
                          {Prop::at(Lever, "knife", 2, 1),
                           bridge().wired("knife", Property::CutBy).with(Property::Seconds, 400)}}};
  scene.hold(kPlayer2, kRight, 55);
  scene.hold(kPlayer2, kNothing, 10);
  scene.hold(kPlayer1, kUse, 60);
  EXPECT_EQ(scene.y(kPlayer2), 8);
  scene.hold(kPlayer2, kRight, 40);
  scene.hold(kPlayer2, kUp, 90);
  scene.hold(kPlayer2, kRight, 20);
  EXPECT_EQ(scene.picture()[0], "..1...............2.....");

  scene.hold(kPlayer2, kNothing, 200);
  scene.hold(kPlayer2, kLeft, 90);
  EXPECT_LT(scene.x(kPlayer2), 7);
  EXPECT_EQ(scene.y(kPlayer2), 1);
}

TEST(Bridge, AWinchExtendsItAndItRetractsWhenLetGo) {
  Scene scene{SceneLayout{kPit, {Prop::at(Winch, "winch", 2, 1), bridge().wired("winch")}}};
  scene.hold(kPlayer1, kUse, tuning::kBridgeExtendTicks);
  scene.hold(kPlayer2, kRight, 100);
  EXPECT_GT(scene.x(kPlayer2), 17);
  scene.hold(kPlayer1, kNothing, tuning::kBridgeExtendTicks);
  scene.hold(kPlayer2, kLeft);
  EXPECT_TRUE(scene.wait_for(EventKind::Fell, 120));
}

}  // namespace
}  // namespace handfast
