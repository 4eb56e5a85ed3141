#include <gtest/gtest.h>

#include "common/sim/save/codec.hpp"
#include "common/sim/save/watch.hpp"
#include "tests/scenes/far_streets.hpp"
#include "tests/scenes/staged.hpp"

namespace handfast {
namespace {

using namespace far_streets;

constexpr Place kFarEnd{1, point(65, kFloor)};

SceneLayout with_a_dummy() { return layout({foe("dummy", 10, kFloor).with(Property::Global)}); }

void go_to(Staged& room, Place place) {
  room.put_runners(place);
  room.run(400);
}

TEST(GlobalEnemy, IsSavedWithItsPlaceAndWoundsAwakeOrAsleep) {
  for (const bool sleeps : {false, true}) {
    Staged room{with_a_dummy()};
    SaveWatch watch;
    room.state.enemies[room.id("foe")].body.position.x = 20_fx;
    room.wound("foe");
    EXPECT_TRUE(watch.has_changed(room.world(), room.state));
    room.wound("foe");
    EXPECT_TRUE(watch.has_changed(room.world(), room.state));
    if (sleeps) go_to(room, kFarEnd);

    const auto save = decode_save(encode_save(take_save(room.world(), room.state)));
    ASSERT_TRUE(save);
    room.state = restore(room.world(), *save).state;
    EXPECT_EQ(take_save(room.world(), room.state), *save);
    EXPECT_EQ(room.place("foe"), (Place{0, point(20, kFloor)}));
    EXPECT_EQ(foe_in(room.world(), room.state).wounds, 2_fx);
    EXPECT_EQ(room.state.enemies.size() + room.state.sleeping_enemies.size(), 1U);
  }
}

TEST(GlobalEnemy, OutlastsAnEditThatLowersItsHealth) {
  Staged room{with_a_dummy()};
  for (int hit = 0; hit < 4; ++hit) room.wound("foe");
  const Staged edited{
      layout({foe("dummy", 10, kFloor).with(Property::Global).with(Property::Health, 2_fx)})};
  for (const State& state : {restore(edited.world(), take_save(room.world(), room.state)).state,
                             carry_over(room.world(), room.state, edited.world()).state}) {
    EXPECT_GT(foe_in(edited.world(), state).wounds, 1_fx);
    EXPECT_LT(foe_in(edited.world(), state).wounds, 2_fx);
    EXPECT_EQ(state.sleeping_enemies.size(), 0U);
  }
}

TEST(GlobalEnemy, IsHealedInItsSleepByRestartingTheSectionThatHurtIt) {
  Staged room{with_a_dummy()};
  room.wound("foe");
  go_to(room, kFarEnd);
  ASSERT_FALSE(room.state.is_awake(0));
  room.run(1, {.command = Command::RestartSection});
  ASSERT_EQ(room.count(EventKind::Restarted), 1);
  ASSERT_EQ(room.state.enemies.size(), 1U);
  EXPECT_EQ(foe_in(room.world(), room.state).wounds, 0_fx);
}

TEST(GlobalEnemy, KeepsItsWoundsWhenBothRunnersAreDowned) {
  Staged room{with_a_dummy()};
  room.wound("foe");
  for (Runner& runner : room.state.runners) {
    runner.motion = Motion::Downed;
    runner.motion_since = room.state.tick;
  }
  room.run(120);
  ASSERT_EQ(room.count(EventKind::Respawned), 2);
  EXPECT_EQ(foe_in(room.world(), room.state).wounds, 1_fx);
}

TEST(GlobalEnemy, ComesToRestWhenItFallsIntoASleepingStreet) {
  Staged room{with_a_dummy()};
  room.state.enemies[room.id("foe")].body = {1, point(40, 2)};
  room.run(400);
  EXPECT_FALSE(room.state.is_awake(1));
  EXPECT_EQ(room.world().seen_from(0, room.place("foe")), point(kSeam + 40, kFloor));
}

}  // namespace
}  // namespace handfast
