#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/base/random.hpp"
#include "common/level/damage_effect.hpp"
#include "tests/scenes/tool_scene.hpp"

namespace handfast {
namespace {

using testing::HasSubstr;

Fixed between(Random& random, Fixed low, Fixed high) {
  return Fixed::from_raw(random.between(low.raw, high.raw));
}

// Radii 1 and 3, with a random total and curve.
Object random_effect(Random& random, Fixed inner_multiplier, Fixed outer_multiplier) {
  Object effect = Prop::in(ObjectClass::DamageEffect, "fire", rectangle(0, 0, 1, 1))
                      .with(Property::Total, between(random, 0.01_fx, 50_fx) * 2)
                      .with(Property::OuterRadius, 3_fx)
                      .with(Property::InnerMultiplier, inner_multiplier)
                      .with(Property::OuterMultiplier, outer_multiplier);
  std::vector<Fixed> curve;
  std::vector<Fixed> linear;
  Fixed time = random.percent(50) ? Fixed{} : between(random, {}, 0.2_fx);
  for (int key = 1, keys = random.between(2, 16); key <= keys; ++key) {
    const Fixed value = key > 1 && random.percent(20) ? Fixed{} : between(random, 0.1_fx, 100_fx);
    curve.insert(curve.end(), {time, value});
    if (random.percent(50)) linear.push_back(Fixed::from_int(key));
    time += between(random, key == 1 ? 0.05_fx : 0.001_fx, 0.3_fx);
  }
  effect.set_numbers(Property::Curve, std::move(curve));
  effect.set_numbers(Property::LinearKeys, std::move(linear));
  return effect;
}

// A room whose state the test may touch, so that fire starts exactly where and when it says.
struct Pyre {
  explicit Pyre(std::vector<Object> objects, int seam = 0)
      : layout{.picture = hall(30, 4, 1, 2), .objects = std::move(objects), .seam = seam},
        world{world_from(layout).value()},
        state{initial_state(world, world.start())} {}

  void light(Vec2 centre) {
    const auto [street, position] = place_in(layout, centre);
    state.spawned.blasts[spawned_entity(Role::Alchemist, fires++)] = {
        street, position, state.tick + 1, world.find_object("fire")->id};
  }
  void wait(Ticks ticks) {
    Events events;
    for (; ticks > 0; --ticks) step(world, state, {}, events);
  }
  Enemy& enemy(const char* name) { return state.enemies[world.find_object(name)->id]; }

  SceneLayout layout;
  World world;
  State state;
  std::uint32_t fires = 0;
};

TEST(DamageEffect, DealsExactlyItsTotalOrHalfOfItWhateverItsCurveAndStartTick) {
  Random random{1};
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    const Object effect = random_effect(random, 1_fx, 0_fx);
    Pyre pyre{
        {effect, dummy("inside", 15.25, 3), dummy("halfway", 17.5, 3), dummy("beyond", 11.4, 3)},
        trial % 2 == 0 ? 16 : 0};
    pyre.state.tick += static_cast<Ticks>(random.between(0, 2'000'000'000));
    pyre.light(point(15, 2.5));
    pyre.wait(kLongestEffect + 1);
    EXPECT_EQ(pyre.enemy("inside").wounds, effect.number(Property::Total));
    EXPECT_EQ(pyre.enemy("halfway").wounds * 2, effect.number(Property::Total));
    EXPECT_EQ(pyre.enemy("beyond").wounds, Fixed{});
    EXPECT_EQ(pyre.state.spawned.blasts.size(), 0U);
  }
}

TEST(DamageEffect, EachRunsOnItsOwnClock) {
  Random random{2};
  for (int trial = 0; trial < 20; ++trial) {
    const Object effect = random_effect(random, 1_fx, 0_fx);
    Pyre pyre{{effect, dummy("dummy", 15, 3)}};
    for (int fire = 0; fire < 3; ++fire) {
      pyre.light(point(15, 2.5));
      pyre.wait(static_cast<Ticks>(random.between(0, 20)));
    }
    pyre.wait(kLongestEffect + 1);
    EXPECT_EQ(pyre.enemy("dummy").wounds, effect.number(Property::Total) * 3) << trial;
  }
}

TEST(DamageEffect, ATargetThatLeavesTakesNoMore) {
  Random random{3};
  for (int trial = 0; trial < 20; ++trial) {
    const Object object = random_effect(random, 1_fx, 1_fx);
    const DamageEffect effect = damage_effect_of(object);
    const auto stay = static_cast<Ticks>(random.between(1, static_cast<int>(effect.duration())));
    Pyre pyre{{object, dummy("dummy", 15, 3)}};
    pyre.light(point(15, 2.5));
    pyre.wait(stay);
    pyre.enemy("dummy").body.position.x += 3.6_fx;
    pyre.wait(kLongestEffect);
    EXPECT_EQ(pyre.enemy("dummy").wounds, effect.dose_at(stay - 1).after) << trial;
  }
}

TEST(DamageEffect, ItsMultiplierFallsOrIsFlatOrInverted) {
  const auto ramp = [](Fixed inner, Fixed outer) {
    const DamageEffect effect{1_fx, 1_fx, 3_fx, inner, outer, {}};
    std::vector<Fixed> multipliers;
    for (const Fixed distance : {0_fx, 1_fx, 1.5_fx, 3_fx, 3.001_fx}) {
      multipliers.push_back(effect.multiplier_at(distance));
    }
    return multipliers;
  };
  EXPECT_EQ(ramp(1_fx, 0_fx), (std::vector{1_fx, 1_fx, 0.75_fx, 0_fx, 0_fx}));
  EXPECT_EQ(ramp(2_fx, 2_fx), (std::vector{2_fx, 2_fx, 2_fx, 2_fx, 0_fx}));
  EXPECT_EQ(ramp(0_fx, 1_fx), (std::vector{0_fx, 0_fx, 0.25_fx, 1_fx, 0_fx}));
}

TEST(DamageEffect, ItsCurveMeetsItsKeysAndNeverOvershootsThem) {
  Random random{4};
  for (int trial = 0; trial < 200; ++trial) {
    const Curve curve = damage_effect_of(random_effect(random, 1_fx, 0_fx)).curve;
    for (std::size_t i = 0; i + 1 < curve.count; ++i) {
      const Curve::Key from = curve.keys[i];
      const Curve::Key to = curve.keys[i + 1];
      ASSERT_EQ(curve.at(from.time), from.value);
      const Fixed value = curve.at(between(random, from.time, to.time));
      ASSERT_GE(value, std::min(from.value, to.value));
      ASSERT_LE(value, std::max(from.value, to.value));
    }
  }
  Curve ramp{.keys = {{{0_fx, 0_fx}, {1_fx, 1_fx}}}, .count = 2};
  EXPECT_EQ(ramp.at(0.25_fx), 0.15625_fx);
  ramp.keys[0].is_linear = true;
  EXPECT_EQ(ramp.at(0.25_fx), 0.25_fx);
}

TEST(DamageEffect, TheUsualFireSwellsAndDiesInThreeQuartersOfASecond) {
  const DamageEffect& fire = usual_fire();
  EXPECT_EQ(fire.duration(), 45U);
  EXPECT_EQ(fire.strength_at(0_fx), 0.25_fx);
  EXPECT_EQ(fire.strength_at(15_fx), 1_fx);
  EXPECT_EQ(fire.strength_at(45_fx), 0_fx);
  EXPECT_NEAR(fire.dose_at(15).at(1_fx).to_double() / fire.dose_at(0).at(1_fx).to_double(), 4, 0.1);
}

TEST(DamageEffect, MistakesInOneAreNamed) {
  const auto fault = [](std::vector<Fixed> curve, std::vector<Fixed> linear = {},
                        Fixed inner = 1_fx) {
    Object effect = Prop::in(ObjectClass::DamageEffect, "effect", rectangle(0, 0, 1, 1))
                        .with(Property::InnerRadius, inner);
    effect.set_numbers(Property::Curve, std::move(curve));
    effect.set_numbers(Property::LinearKeys, std::move(linear));
    const auto world = world_from({.picture = hall(10, 3, 1, 2), .objects = {effect}});
    return world ? std::string{} : world.error().message;
  };
  EXPECT_EQ(fault({}), "");
  EXPECT_THAT(fault({0_fx, 1_fx, 1_fx}), HasSubstr("a time and a strength for every key"));
  EXPECT_THAT(fault({0_fx, 1_fx}), HasSubstr("from 2 to 16 keys"));
  EXPECT_THAT(fault({1_fx, 1_fx, 1_fx, 2_fx}), HasSubstr("key 2 of its curve must be later"));
  EXPECT_THAT(fault({0_fx, 1_fx, 6_fx, 1_fx}), HasSubstr("later than 5 s"));
  EXPECT_THAT(fault({0_fx, 0_fx, 1_fx, 0_fx}), HasSubstr("0 on every tick"));
  EXPECT_THAT(fault({}, {4_fx}), HasSubstr("from 1 to 3"));
  EXPECT_THAT(fault({}, {}, 5_fx), HasSubstr("inner_radius is greater"));
}

TEST(Fire, TakesTheEffectOfItsPlaceThenTheWorldsThenTheUsual) {
  const auto wounds_with = [](std::vector<Object> objects) {
    objects.push_back(dummy("dummy", 10, 3));
    Scene scene{SceneLayout{.picture = hall(20, 4, 3, 2), .objects = std::move(objects)}};
    send_at(scene, kAlchemist, point(10, 2));
    scene.wait(120);
    return scene.state().enemies.begin()->value.wounds;
  };
  const auto effect = [](const char* name, Box area, Fixed total) -> Object {
    return Prop::in(ObjectClass::DamageEffect, name, area).with(Property::Total, total);
  };
  const Object own = effect("fire", rectangle(0, 0, 1, 1), 5_fx);
  EXPECT_EQ(wounds_with({effect("elsewhere", rectangle(15, 0, 4, 4), 7_fx)}), usual_fire().total);
  EXPECT_EQ(wounds_with({own}), 5_fx);
  EXPECT_EQ(wounds_with({effect("here", rectangle(8, 0, 4, 4), 7_fx), own}), 7_fx);
}

TEST(Fire, BurnsAwayAThicketThatBlockedTheWay) {
  Scene scene{
      SceneLayout{.picture = hall(20, 8, 3, 2),
                  .objects = {Prop::in(ObjectClass::Thicket, "thicket", rectangle(10, 0, 1, 7))}}};
  scene.hold(kStriker, kRight, 90);
  EXPECT_LT(scene.x(kStriker), 10);
  send_at(scene, kAlchemist, point(10, 5));
  ASSERT_TRUE(scene.wait_for(EventKind::CaughtFire));
  EXPECT_FALSE(scene.device("thicket").on);
  scene.wait(90);
  EXPECT_TRUE(scene.device("thicket").on);
  EXPECT_GT(scene.x(kStriker), 12);
  EXPECT_EQ(scene.count(EventKind::CaughtFire), 1);
}

TEST(Fire, BurnsMarkedPropsThatAreNearAndNotBehindAWall) {
  const auto burns = [](const Object& prop, double x, bool walled = false) {
    SceneLayout layout{.picture = hall(24, 8, 3, 2), .objects = {prop}};
    if (walled) layout.blocks.push_back({polygon_of(rectangle(11.25, 0, 0.25, 7))});
    Scene scene{layout};
    send_at(scene, kAlchemist, point(x, 7));
    scene.wait(120);
    return scene.device("prop").broke_at != kNever;
  };
  const auto tree = [] { return Prop::in(ObjectClass::Tree, "prop", rectangle(12, 2, 1, 5)); };
  const auto bridge = [] { return Prop::bridge("prop", point(12, 6), point(18, 6)); };
  EXPECT_TRUE(burns(tree().with(Property::Fragile), 10));
  EXPECT_FALSE(burns(tree().with(Property::Fragile), 9));
  EXPECT_FALSE(burns(tree().with(Property::Fragile), 10, true));
  EXPECT_FALSE(burns(tree(), 10));
  EXPECT_TRUE(burns(bridge(), 11));
  EXPECT_FALSE(burns(bridge().with(Property::Side, 1), 11));
  EXPECT_FALSE(burns(bridge().with(Property::Fragile, 0), 11));
}

}  // namespace
}  // namespace handfast
