// Where tools and enemies meet ways, sleep and each other.

#include <gtest/gtest.h>

#include <cstdint>
#include <utility>

#include "common/base/random.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/outcrop.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/systems/devices.hpp"
#include "tests/scenes/far_streets.hpp"
#include "tests/scenes/staged.hpp"
#include "tests/scenes/ways_scenes.hpp"

namespace handfast {
namespace {

using namespace far_streets;
using enum ObjectClass;

constexpr Place kFarEnd{1, point(65, kFloor)};

TEST(Sleep, NeitherCutsShortNorStopsTheTimeOfATarget) {
  for (const int is_global : {0, 1}) {
    Staged room{layout({spot(Target, "target", 8).with(Property::Seconds, 900),
                        door("door", 105).wired("target").with(Property::Global, is_global)})};
    between_ticks(room.world(), room.state, [&](const TickContext& tick) {
      switch_to(tick, tick.world.object(room.id("target")), true);
    });
    room.put_runners(kFarEnd);
    room.run(890);
    EXPECT_TRUE(room.is_on("door")) << is_global;
    const State resumed = restore(room.world(), take_save(room.world(), room.state)).state;
    EXPECT_FALSE(resumed.devices.get(room.id("target")).on) << is_global;
    room.run(320);
    EXPECT_FALSE(room.is_on("door")) << is_global;
    EXPECT_FALSE(room.state.is_awake(0));
  }
}

TEST(Sleep, DoesNotHideACrateThatWasPlacedOnAFarPlate) {
  for (const int is_global : {0, 1}) {
    Staged room{layout({crate("crate", 100).with(Property::Global, is_global), plate("plate", 100),
                        door("door", 10).wired("plate")})};
    room.run(5);
    EXPECT_TRUE(room.is_on("door"));
    room.run(400);
    EXPECT_TRUE(room.is_on("door"));
  }
  Staged bare{layout({crate("crate", 90), plate("plate", 100), door("door", 10).wired("plate")})};
  bare.run(5);
  EXPECT_FALSE(bare.state.is_awake(1));
}

TEST(Sleep, WaitsForTheStoneUnderAGlobalCrateToCrumble) {
  Staged room{layout({crate("crate", 6).with(Property::Global), plate("plate", 15)})};
  const EntityId stone = room.put_stone(point(15, kFloor), 900);
  room.state.crates[room.id("crate")].body = {0, point(15, 3)};
  room.put_runners(kFarEnd);
  room.run(60);
  ASSERT_EQ(room.state.crates.get(room.id("crate")).body.ground, stone);
  room.run(1300);
  EXPECT_FALSE(room.state.is_awake(0));
  EXPECT_EQ(room.place("crate").position.y, Fixed::nearest(kFloor));
  EXPECT_TRUE(room.is_on("plate"));
}

TEST(Stone, BreaksBeforeACrateThatADoorPressesAgainstIt) {
  Staged room{layout(
      {crate("crate", 12).with(Property::Global), Prop::in(Door, "door", rectangle(10, 4, 1, 2))
                                                      .with(Property::SlideX, 7_fx)
                                                      .with(Property::Seconds, 120)
                                                      .with(Property::Inverted)})};
  room.put_stone(point(15, kFloor), 900);
  room.run(130);
  EXPECT_EQ(room.count(EventKind::CrateRecalled), 0);
  EXPECT_EQ(room.count(EventKind::StoneCrumbled), 1);
  EXPECT_GT(room.place("crate").position.x, 18_fx);
}

SceneLayout beside_other(Object way) {
  Picture picture(10, row_of(34, '.'));
  picture.insert(picture.end(), {row_of(34, '.', "..1.2"), row_of(34, '#')});
  return {.picture = picture, .objects = {std::move(way)}, .streets = {other_street(60, 16)}};
}

TEST(Gate, TakesAlongTheStoneUnderfootAndTheFireInSight) {
  constexpr Vec2 kShift = point(-10, 4);
  Staged room{beside_other(way_to_other(Gate, "gate", rectangle(16, 0, 10, 11), 11))};
  const EntityId stone = room.put_stone(point(20, 11), 900);
  room.put_runners({kHere, point(20, 8)});
  room.run(40);
  const EntityId fire = spawned_entity(Role::Alchemist, 1);
  room.state.spawned.blasts[fire] = {kHere, point(28, 10), room.state.tick};
  room.run(3, {.stick = {Stick::kFull, 0}});
  for (const Runner& runner : room.state.runners) {
    ASSERT_EQ(runner.body.street, kOther);
    EXPECT_EQ(runner.body.ground, stone);
  }
  EXPECT_TRUE(is_standing(room.state.spawned.outcrops.get(stone), room.state.tick));
  EXPECT_EQ(room.state.spawned.blasts.get(fire).street, kOther);
  EXPECT_EQ(room.state.spawned.blasts.get(fire).centre, point(28, 10) + kShift);
}

TEST(Drop, TakesAFlierOnlyOnceItIsBeaten) {
  SceneLayout sky = beside_other(way_to_other(Drop, "drop", rectangle(16, 4, 16, 3), 20));
  sky.objects.push_back(foe("flier", 24, 5));
  Staged room{sky};
  room.run(60);
  ASSERT_EQ(room.place("foe").street, kHere);
  room.wound("foe");
  room.run(5);
  EXPECT_EQ(room.place("foe").street, kOther);
}

SceneLayout wardens_court() {
  return {.picture = arena(10, 11), .objects = {foe("warden", 40, kArenaFloor)}};
}

TEST(Trading, ThatIsRefusedLeavesTheWardenOpen) {
  Staged room{wardens_court()};
  room.put_runners({0, point(30, kArenaFloor)});
  auto& warden = room.state.enemies[room.id("foe")];
  warden.act = Act::Open;
  warden.act_since = room.state.tick;
  room.run(1, {.command = Command::TradeRoles});
  ASSERT_EQ(room.count(EventKind::Traded), 0);
  EXPECT_EQ(foe_in(room.world(), room.state).act, Act::Open);
}

// Or one player could throw, trade, and then bait the Warden into their own fire.
TEST(Trading, NearTheWardenWaitsUntilNothingIsInTheAirOrBurning) {
  Staged room{wardens_court()};
  room.run(1, {.stick = {0, -Stick::kFull}, .held = bit(Button::Tool)});
  room.run(1, {.stick = {0, -Stick::kFull}});
  ASSERT_EQ(room.count(EventKind::ThrewPotion), 1);
  room.run(1, {.command = Command::TradeRoles});
  const Spawned& spawned = room.state.spawned;
  while (spawned.projectiles.size() + spawned.blasts.size() > 0) {
    ASSERT_EQ(room.count(EventKind::Traded), 0);
    room.run(1);
  }
  room.run(1);
  EXPECT_EQ(room.count(EventKind::Traded), 1);
}

TEST(Reload, ThatMovesADownedRunnerOutOfAWallLeavesThemDowned) {
  Staged room{layout({})};
  room.put_runners({0, point(20, kFloor)});
  room.state.runners[0].motion = Motion::Downed;
  const Staged edited{layout({Prop::in(Door, "door", rectangle(19, 4, 2, 2))})};
  const Restored reloaded = carry_over(room.world(), room.state, edited.world());
  ASSERT_EQ(reloaded.notes.size(), 2U);
  EXPECT_EQ(reloaded.state.runners[0].motion, Motion::Downed);
}

TEST(Nonsense, InWhatIsKeptSurvivesWakingRestartingAndSaving) {
  constexpr Property kGlobal = Property::Global;
  const SceneLayout town = layout(
      {spot(Lever, "lever", 2).with(kGlobal), spot(Flag, "flag", 3).wired("lever"),
       crate("crate", 6).with(kGlobal), crate("local", 48), plate("plate", 15),
       spot(Timer, "timer", 90).wired("plate"), spot(Target, "target", 20).with(Property::Seconds),
       bridge("bridge", 60).wired("timer").with(kGlobal), door("door", 105).wired("target"),
       foe("warden", 70, kFloor).with(kGlobal), spot(Ally, "ally", 30).with(kGlobal)});
  Staged room{town};
  const Facts sound = facts_of(room.state);
  Random random{7};
  for (int trial = 0; trial < 300; ++trial) {
    Facts facts = sound;
    for (int change = 0; change < 300; ++change) {
      const std::int32_t value =
          random.percent(60) ? random.between(0, 1)
                             : static_cast<std::int32_t>(random.next()) >> random.between(2, 31);
      const auto entity = kFirstObjectEntity + static_cast<EntityId>(random.between(0, 12));
      const int field = 32 * random.between(0, 8) + random.between(0, 14);
      facts.push_back({entity, static_cast<FieldNumber>(field),
                       random.percent(10) ? static_cast<int>(room.world().start()) : value});
    }
    drop_unknown_facts(room.world(), facts);
    const auto state = state_from(room.world(), 1, facts);
    if (!state) continue;
    room.state = *state;
    room.run(3);
    room.run(1, {.command = Command::RestartSection});
    room.run(3);
    EXPECT_TRUE(decode_save(encode_save(take_save(room.world(), room.state)))) << trial;
  }
  EXPECT_GT(room.count(EventKind::Restarted), 30);
}

}  // namespace
}  // namespace handfast
