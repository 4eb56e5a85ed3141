#include <gtest/gtest.h>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "client/bot/route.hpp"
#include "common/base/random.hpp"
#include "common/sim/facts.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/scenes/foes.hpp"
#include "tests/scenes/yard.hpp"

namespace handfast {
namespace {

// Every kind in one small room, among things that press, slide, fall and grow.
World melee() {
  using enum ObjectClass;
  std::vector<Object> objects{
      Prop::in(Plate, "plate", rectangle(2, 7.75, 8, 0.25)),
      Prop::in(Door, "ram", rectangle(25, 6, 1, 2)).wired("plate").with(Property::SlideX, -6_fx),
      Prop::platform("press", point(17, 1), point(15, 7.4)),
      Prop::platform("lift", point(22, 7.5), point(22, 3)).with(Property::OneWay),
      Prop::in(Crate, "heavy", rectangle(12, 1, 1.5, 1.5)).wired("plate"),
      Prop::bridge("bridge", point(2, 5), point(9, 6)).wired("ally").with(Property::Seconds, 200),
      Prop::at(Ally, "ally", 6, 8),
      Prop::in(Masonry, "masonry", rectangle(0, 0, 28, 10))};
  double x = 8;
  for (const Breed& breed : breeds_of(Enemy)) {
    objects.push_back(foe(breed.name, x, 6).with(Property::Health, 9_fx));
    objects.back().name = breed.name;
    x += 3;
  }
  const std::string air = "#" + std::string(26, '.') + "#";
  return Scene{
      SceneLayout{.picture = {std::string(28, '#'), air, air, air, "#..........===.............#",
                              air, air, "#..12.....C.............../#",
                              "###########\\..../###########", std::string(28, '#')},
                  .objects = objects,
                  .seam = 14}}
      .world();
}

TEST(Melee, RewindsIgnoresSeatsAndLeavesNobodyInsideASolid) {
  const World world = melee();
  std::set<EventKind> seen;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Playthrough play{world, world.start(), Playthrough::wanderers(seed)};
    for (int tick = 0; tick < 2000; ++tick) {
      const State before = play.state();
      play.advance();
      for (const auto check : {check_rewind, check_seat_swap, check_nobody_inside_a_solid}) {
        ASSERT_EQ(check({world, before, play.inputs(), play.state(), play.events()}), std::nullopt)
            << "seed " << seed;
      }
      for (const Event& event : play.events()) seen.insert(event.kind);
    }
  }
  using enum EventKind;
  for (const EventKind kind : {EnemyStruck, EnemyHurt, EnemyDeflected, AllyCranked, Downed}) {
    EXPECT_TRUE(seen.contains(kind)) << static_cast<int>(kind);
  }
}

TEST(Melee, ASnapshotOfEnemiesThatMakesNoSenseIsRefusedOrHarmless) {
  constexpr int kFirstEnemyField = 7 * 32;
  const World world = melee();
  Playthrough play{world, world.start(), Playthrough::wanderers(1)};
  Random random{1};
  int accepted = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    play.advance();
    Facts facts = facts_of(play.state());
    const EntityId entity = kFirstObjectEntity + static_cast<EntityId>(random.between(0, 16));
    for (int changes = 0; changes < 2; ++changes) {
      const int field = kFirstEnemyField + (random.percent(20) ? 32 : 0) + random.between(1, 22);
      const std::int32_t value =
          random.percent(60) ? random.between(0, 8)
                             : static_cast<std::int32_t>(random.next()) >> random.between(0, 18);
      facts.push_back({entity, static_cast<FieldNumber>(field), value});
    }
    auto state = state_from(world, play.state().tick, facts);
    if (!state) continue;
    ++accepted;
    Events events;
    for (int tick = 0; tick < 20; ++tick) step(world, *state, play.inputs(), events);
  }
  EXPECT_GT(accepted, 40);
  EXPECT_LT(accepted, 900);
}

TEST(EnemiesRoute, BeatsEveryKindAndHasEveryResponse) {
  const auto route = load_route(yard_folder() / "routes" / "enemies.route");
  ASSERT_TRUE(route) << route.error().message;
  Playthrough play{yard(),
                   yard().find_object(route->start)->id,
                   {make_route_pilot(*route, 1), make_route_pilot(*route, 1)}};
  std::set<EventKind> seen;
  std::set<std::int32_t> beaten;
  while (!play.is_done() && play.state().tick < 90 * kTicksPerSecond) {
    play.advance();
    for (const Event& event : play.events()) {
      seen.insert(event.kind);
      if (event.kind != EventKind::EnemyBeaten) continue;
      beaten.insert(yard().object(event.entity).whole(Property::Breed));
    }
  }
  EXPECT_GE(beaten.size(), 6U);
  using enum EventKind;
  for (const EventKind kind : {EnemyOpened, EnemyHurt, EnemyHitWeakPoint, EnemyDeflected,
                               EnemyAbsorbed, AllyCranked, Broke, Threw, Revived}) {
    EXPECT_TRUE(seen.contains(kind)) << static_cast<int>(kind);
  }
  EXPECT_FALSE(seen.contains(Fell));
}

TEST(Partners, NeverHurtEachOther) {
  Scene scene{arena(10, 13)};
  scene.hold(kPlayer2, kLeft, 1);
  for (int volley = 0; volley < 4; ++volley) {
    scene.hold_both(kTool, 2);
    scene.hold_both(kNothing, 60);
  }
  EXPECT_EQ(scene.count(EventKind::FireSplashed), 4);
  EXPECT_EQ(scene.count(EventKind::Kicked), 4);
  EXPECT_EQ(scene.count(EventKind::Hurt), 0);
}

}  // namespace
}  // namespace handfast
