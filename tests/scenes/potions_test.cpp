#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/random.hpp"
#include "common/sim/aiming.hpp"
#include "common/sim/facts.hpp"
#include "tests/scenes/tool_scene.hpp"

namespace handfast {
namespace {

SceneLayout cluttered(int seam) {
  return {.picture = {"........................",   //
                      "...===......O.....##....",   //
                      "........................",   //
                      "#......................#",   //
                      "#\\..C.....1.2......../##",  //
                      "########################"},
          .objects = {Prop::in(ObjectClass::Door, "door", rectangle(18, 2, 1, 3)),
                      Prop::at(ObjectClass::Target, "target", 4.5, 1)},
          .seam = seam};
}

TEST(Aiming, WhatIsSentFollowsItsPreviewToTheLastDot) {
  Random random{6};
  for (int trial = 0; trial < 120; ++trial) {
    SCOPED_TRACE(trial);
    const Seat seat = trial % 2;
    Scene scene{cluttered(trial % 3 == 0 ? 14 : 0)};
    scene.wait(5);
    aim_at(scene, seat, point(random.between(0, 96) / 4.0, random.between(-20, 20) / 4.0));
    std::vector<Place> preview = flight_preview(scene.world(), scene.state(), scene.runner(seat));
    let_fly(scene, seat);

    const Place last_dot = preview.back();
    preview.pop_back();
    ASSERT_EQ(follow_flight(scene), preview);
    if (seat == kStriker) continue;
    ASSERT_EQ(scene.state().spawned.blasts.size(), 1U);
    const Blast& fire = scene.state().spawned.blasts.begin()->value;
    EXPECT_EQ((Place{fire.street, fire.centre}), last_dot);
  }
}

// Whether the arc, taken as a line from tick to tick, comes within a twentieth of a tile.
bool goes_through(const Projectile& projectile, Vec2 target) {
  for (Tick tick = projectile.since; tick < projectile.since + 150; ++tick) {
    const Vec2 from = place_at(projectile, tick).position;
    if (passes_within(from - target, place_at(projectile, tick + 1).position - from, 0.05_fx)) {
      return true;
    }
  }
  return false;
}

TEST(Aiming, GoesThroughEveryPointInRangeAndNeverTooFast) {
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    for (int x = -126; x <= 126; x += 6) {
      for (int y = -125; y <= 127; y += 6) {
        Runner runner{.role = role, .facing = 1};
        runner.input.aim = {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)};
        const Projectile sent = projectile_from(runner, 1);
        const Vec2 target = point(x / 4.0, y / 4.0 - 1);
        const tuning::Ballistics& ballistics = ballistics_of(sent.kind);
        // A point is in range if it lies under the parabola of safety.
        const Vec2 way = target - sent.from;
        const Fixed needed = ballistics.gravity * (length(way) - way.y);
        ASSERT_LE(length(sent.launch), ballistics.speed + 0.001_fx);
        if (needed > ballistics.speed * ballistics.speed * 0.99_fx) continue;
        ASSERT_TRUE(goes_through(sent, target)) << x << ", " << y;
      }
    }
  }
}

TEST(Aiming, ANearerPointMakesAGentlerThrow) {
  const auto speed_for = [](std::int8_t steps) {
    Runner runner{.facing = 1};
    runner.input.aim = {steps, 0};
    return length(aim_of(runner)).to_double();
  };
  EXPECT_NEAR(speed_for(8) * 2, speed_for(32), 0.005);
  EXPECT_NEAR(speed_for(127), tuning::kPotionFlight.speed.to_double(), 0.001);
}

TEST(Aiming, WithTheStickPlantsTheFeetButATapThrowsOnTheRun) {
  Scene scene{hall(60, 4, 5, 2)};
  scene.hold(kAlchemist, kTool | kLeft | kUp, 30);
  EXPECT_EQ(scene.x(kAlchemist), 5.5);
  EXPECT_EQ(scene.runner(kAlchemist).facing, -1);
  let_fly(scene, kAlchemist);

  scene.hold(kAlchemist, kRight, 30);
  const double running = scene.speed(kAlchemist);
  scene.hold(kAlchemist, kRight | kTool, 5);
  let_fly(scene, kAlchemist, kRight);
  EXPECT_GE(scene.speed(kAlchemist), running);
  EXPECT_EQ(scene.count(EventKind::ThrewPotion), 2);
}

TEST(Potion, ThrownStraightUpComesDownAndHurtsNobody) {
  Scene scene{hall(12, 3, 5, 6)};
  send_towards(scene, kAlchemist, kUp);
  const std::vector<Place> flight = follow_flight(scene);
  EXPECT_LT(flight[flight.size() / 2].position.y, -6_fx);
  ASSERT_EQ(scene.count(EventKind::FireSplashed), 1);
  const Vec2 splash = scene.state().spawned.blasts.begin()->value.centre;
  EXPECT_EQ(splash.x, 5.5_fx);
  EXPECT_NEAR(splash.y.to_double(), 2, 0.02);

  send_at(scene, kStriker, scene.position(kAlchemist) - point(0, 0.5));
  scene.wait(200);
  EXPECT_EQ(scene.runner(kAlchemist).wounds + scene.runner(kStriker).wounds, 0);
  EXPECT_EQ(scene.count(EventKind::Hurt), 0);
}

TEST(Potion, OnlyTheAlchemistCyclesAndItComesRound) {
  Scene scene{hall(12, 3, 5, 6)};
  scene.command(kStriker, Command::CyclePotion);
  choose_stone(scene);
  EXPECT_EQ(scene.count(EventKind::CycledPotion), 1);
  send_towards(scene, kAlchemist, kDown);
  EXPECT_TRUE(scene.wait_for(EventKind::StoneSplashed));
  scene.command(kAlchemist, Command::CyclePotion);
  send_towards(scene, kAlchemist, kDown);
  EXPECT_TRUE(scene.wait_for(EventKind::FireSplashed));
}

TEST(Potion, AReleaseDuringTheCooldownIsKeptUntilItEnds) {
  Scene scene{hall(12, 3, 5, 6)};
  send_towards(scene, kAlchemist, kUp);
  const Tick first = scene.state().tick;
  send_towards(scene, kAlchemist, kUp);
  EXPECT_EQ(scene.state().tick - first, tuning::kToolCooldown);
  EXPECT_EQ(scene.count(EventKind::ThrewPotion), 2);
}

TEST(Projectile, IsNamedByItsRoleAndCountAndCostsNothingInFlight) {
  Scene scene{hall(12, 3, 5, 8)};
  send_towards(scene, kStriker, kUp);
  send_towards(scene, kAlchemist, kUp);
  send_towards(scene, kAlchemist, kUp);
  std::vector<EntityId> ids;
  for (const auto& row : scene.state().spawned.projectiles) ids.push_back(row.id);
  EXPECT_EQ(ids, (std::vector{spawned_entity(Role::Alchemist, 0), spawned_entity(Role::Striker, 0),
                              spawned_entity(Role::Alchemist, 1)}));
  scene.wait(10);
  const Facts before = facts_of(scene.state());
  scene.wait(20);
  EXPECT_EQ(scene.state().spawned.projectiles.size(), 3U);
  EXPECT_EQ(facts_of(scene.state()), before);
}

TEST(Projectile, FliesOverASeamAsOnOneStreet) {
  for (const Seat seat : {kAlchemist, kStriker}) {
    std::vector<std::vector<Vec2>> flights;
    for (const int seam : {0, 14}) {
      const SceneLayout layout = cluttered(seam);
      Scene scene{layout};
      send_at(scene, seat, point(17, 3));
      flights.emplace_back();
      for (const Place place : follow_flight(scene)) {
        flights.back().push_back(position_in(layout, place));
      }
    }
    EXPECT_GT(std::ranges::max(flights[0], {}, &Vec2::x).x, 16_fx);
    EXPECT_EQ(flights[0], flights[1]);
  }
}

TEST(Projectile, KeepsItsSpeedDownADrop) {
  SceneLayout layout{.picture = {"1.2.................",  //
                                 "###................."},
                     .seam = 10};
  Object drop = Prop::in(ObjectClass::Drop, "drop", rectangle(3, 1, 5, 1));
  drop.set_text(Property::To, "far");
  drop.set_numbers(Property::At, {5_fx});
  layout.objects.push_back(drop);
  Scene scene{layout};
  send_at(scene, kAlchemist, point(5.5, 1));
  const Projectile sent = scene.state().spawned.projectiles.begin()->value;
  const auto& flying = scene.state().spawned.projectiles;
  ASSERT_TRUE(
      scene.wait_until([&] { return flying.size() == 0 || flying.begin()->value.street == 1; }));
  ASSERT_EQ(flying.size(), 1U);
  EXPECT_EQ(flying.begin()->value.launch, sent.launch);
  EXPECT_EQ(flying.begin()->value.since, sent.since);
}

TEST(Projectile, ThatFallsOutOfTheWorldComesToNothing) {
  Scene scene{Picture{"1.2.......", "###......."}};
  send_at(scene, kAlchemist, point(7, 1));
  EXPECT_LT(follow_flight(scene).size(), 90U);
  EXPECT_EQ(scene.count(EventKind::FireSplashed), 0);
}

// All of its floor is masonry, and on some stone lasts as long as a map may ask.
Scene busy_scene() {
  return Scene{
      SceneLayout{.picture = hall(40, 6, 19, 20),
                  .objects = {Prop::in(ObjectClass::Masonry, "left", rectangle(0, 5, 10, 1))
                                  .with(Property::Seconds, 1800),
                              Prop::in(ObjectClass::Masonry, "right", rectangle(10, 5, 30, 1))}}};
}

void send_at_random(Scene& scene, Random& random) {
  if (random.percent(30)) scene.command(kAlchemist, Command::CyclePotion);
  for (const Seat seat : {kAlchemist, kStriker}) {
    send_at(scene, seat, point(random.between(4, 36), random.between(-8, 4)));
  }
}

TEST(Spawned, NamesComeRoundWithoutMeetingAndTablesStaySmall) {
  Scene scene = busy_scene();
  Random random{1};
  std::size_t most = 0;
  scene.watch([&] {
    const Spawned& spawned = scene.state().spawned;
    most = std::max(
        {most, spawned.projectiles.size(), spawned.blasts.size(), spawned.outcrops.size()});
  });
  for (std::uint32_t sent = 0; sent < kSpawnPeriod + 9; ++sent) send_at_random(scene, random);
  EXPECT_EQ(scene.state().spawned.counts.sent[0], 9U);
  EXPECT_GT(most, 5U);
  EXPECT_LE(most, Spawned::kMostRows / 2);
}

TEST(Spawned, ASnapshotOfThemThatMakesNoSenseIsRefusedOrHarmless) {
  Scene scene = busy_scene();
  Random random{2};
  int accepted = 0;
  for (int trial = 0; trial < 600; ++trial) {
    if (trial % 10 == 0) send_at_random(scene, random);
    Facts facts = facts_of(scene.state());
    for (Fact& fact : facts) {
      if (!is_spawned(fact.entity) || !random.percent(5)) continue;
      fact.value = static_cast<std::int32_t>(random.next()) >> random.between(0, 31);
    }
    auto state = state_from(scene.world(), scene.state().tick, facts);
    if (!state) continue;
    ++accepted;
    Events events;
    for (int tick = 0; tick < 5; ++tick) step(scene.world(), *state, {}, events);
  }
  EXPECT_GT(accepted, 50);
  EXPECT_LT(accepted, 550);

  State crowded = scene.state();
  for (std::uint32_t i = 0; i <= Spawned::kMostRows; ++i) {
    crowded.spawned.blasts[spawned_entity(Role::Alchemist, i)].began_at = 1;
  }
  EXPECT_FALSE(state_from(scene.world(), crowded.tick, facts_of(crowded)));
}

}  // namespace
}  // namespace handfast
