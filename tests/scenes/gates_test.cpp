// Gates, drops and seams, which change nothing but coordinates.

#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "common/authoring/terrain.hpp"
#include "common/sim/crossing.hpp"
#include "common/sim/flight.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/scenes/ways_scenes.hpp"

namespace handfast {
namespace {

using enum ObjectClass;

// From the picture's street to the other.
constexpr Vec2 kGateShift = point(-10, 4);
constexpr Vec2 kDropShift = point(5, -6);

// The gate is from 16 to 26. Without it, the one street runs as far as both do.
SceneLayout gateway(const std::string& standing = "..1.2", bool has_gate = true) {
  const std::size_t length = has_gate ? 34 : 70;
  Picture picture(10, row_of(length, '.'));
  picture.insert(picture.end(), {row_of(length, '.', standing), row_of(length, '#')});
  if (!has_gate) return {.picture = picture};
  return {.picture = picture,
          .objects = {way_to_other(Gate, "gate", rectangle(16, 0, 10, 11), 11)},
          .streets = {other_street(60, 16)}};
}

// The floor ends at 8, and a drop below leads to a floor at y = 15. Without it, the one map is as
// deep as both.
SceneLayout cliff(const std::string& standing, bool has_drop = true) {
  Picture picture{row_of(30, '.'), row_of(30, '.'), row_of(30, '.', standing),
                  row_of(30, '.', "########")};
  picture.resize(has_drop ? 7 : 15, row_of(30, '.'));
  if (!has_drop) {
    picture.push_back(row_of(30, '#'));
    return {.picture = picture};
  }
  return {.picture = picture,
          .objects = {way_to_other(Drop, "drop", rectangle(0, 6, 30, 1), 20)},
          .streets = {other_street(50, 10, -9_fx)}};
}

using Play = std::function<void(Scene&)>;

// Where the runners and the crates are on every tick, and how fast they go, as on one street.
std::vector<Vec2> trace(const SceneLayout& layout, Vec2 shift, const Play& play, StreetId ends_on) {
  Scene scene{layout};
  std::vector<Vec2> samples;
  const auto note = [&](const Body& body) {
    samples.push_back(body.street == kOther ? body.position - shift : body.position);
    samples.push_back(body.velocity);
  };
  scene.watch([&] {
    for (const Runner& runner : scene.state().runners) note(runner.body);
    for (const auto& row : scene.state().crates) note(row.value.body);
  });
  play(scene);
  EXPECT_EQ(scene.runner(kPlayer2).body.street, ends_on);
  for (const auto& row : scene.state().crates) EXPECT_EQ(row.value.body.street, ends_on);
  return samples;
}

void run_linked(Scene& scene, Ticks ticks) {
  ASSERT_TRUE(scene.join_hands());
  scene.hold_both(kHand | kRight, ticks);
}

void run_carrying(Scene& scene, Ticks ticks) {
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer1, kHand | kUse);
  ASSERT_TRUE(scene.wait_for(EventKind::Lifted));
  scene.hold_both(kHand | kRight, ticks);
  EXPECT_EQ(scene.grip(), Grip::Carrying);
}

void throw_and_follow(Scene& scene, Keys then) {
  ASSERT_TRUE(scene.join_hands());
  scene.hold(kPlayer1, kHand | kThrow | kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::Threw));
  scene.hold(kPlayer1, then);
  scene.hold(kPlayer2, kNothing, 120);
}

void expect_same(const std::vector<Vec2>& crossed, const std::vector<Vec2>& plain) {
  ASSERT_EQ(crossed.size(), plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    ASSERT_EQ(crossed[i].x.to_double(), plain[i].x.to_double()) << "sample " << i;
    ASSERT_EQ(crossed[i].y.to_double(), plain[i].y.to_double()) << "sample " << i;
  }
}

void expect_gate_changes_nothing(const std::string& standing, const Play& play) {
  expect_same(trace(gateway(standing), kGateShift, play, kOther),
              trace(gateway(standing, false), {}, play, kHere));
}

void expect_drop_changes_nothing(const std::string& standing, const Play& play) {
  expect_same(trace(cliff(standing), kDropShift, play, kOther),
              trace(cliff(standing, false), {}, play, kHere));
}

TEST(Gate, ALinkCrossesUnchanged) {
  expect_gate_changes_nothing("..1.2", [](Scene& scene) { run_linked(scene, 300); });
}

TEST(Gate, ACarryCrossesUnchanged) {
  expect_gate_changes_nothing("..1.2", [](Scene& scene) { run_carrying(scene, 300); });
}

TEST(Seam, ACarryCrossesUnchanged) {
  const Play play = [](Scene& scene) { run_carrying(scene, 300); };
  const SceneLayout plain = gateway("..1.2", false);
  SceneLayout seamed = plain;
  seamed.seam = 17;
  expect_same(trace(seamed, point(-17, 3), play, kOther), trace(plain, {}, play, kHere));
}

TEST(Gate, APushedCrateCrossesUnchanged) {
  expect_gate_changes_nothing("..1.2..C", [](Scene& scene) { run_linked(scene, 400); });
}

TEST(Gate, AThrowInFlightCrossesUnchanged) {
  expect_gate_changes_nothing(row_of(11, '.') + "1.2", [](Scene& scene) {
    scene.watch([&scene] {
      const Runner& flier = scene.runner(kPlayer2);
      EXPECT_TRUE(flier.passage.at != scene.state().tick || flier.motion == Motion::Flying);
    });
    throw_and_follow(scene, kRight);
  });
}

// Where the potion and the shot are on every tick, as on one street. Both must get to `ends_on`.
std::vector<Vec2> flights(const SceneLayout& layout, Vec2 shift, Aim aim, StreetId ends_on) {
  Scene scene{layout};
  std::vector<Vec2> samples;
  std::set<EntityId> arrived;
  scene.watch([&] {
    for (const auto& [id, projectile] : scene.state().spawned.projectiles) {
      const Place place = place_at(projectile, scene.state().tick);
      samples.push_back(place.street == kOther ? place.position - shift : place.position);
      if (place.street == ends_on) arrived.insert(id);
    }
  });
  for (Seat seat = 0; seat < kSeats; ++seat) scene.aim(seat, aim);
  scene.hold_both(kTool, 2);
  scene.hold_both(kNothing, 2);
  scene.hold_both(kRight, 22);
  scene.hold_both(kNothing, 12);
  EXPECT_EQ(arrived.size(), 2U);
  return samples;
}

TEST(Ways, APotionAndAShotCrossASeamAGateAndADropUnchanged) {
  const std::string near_gate = row_of(14, '.') + "12";
  const SceneLayout plain = gateway(near_gate, false);
  SceneLayout seamed = plain;
  seamed.seam = 17;
  constexpr Aim kUpAhead{20, -20};
  const std::vector<Vec2> on_one_street = flights(plain, {}, kUpAhead, kHere);
  expect_same(flights(seamed, point(-17, 3), kUpAhead, kOther), on_one_street);
  expect_same(flights(gateway(near_gate), kGateShift, kUpAhead, kOther), on_one_street);

  constexpr Aim kDownAhead{20, 12};
  expect_same(flights(cliff("......12"), kDropShift, kDownAhead, kOther),
              flights(cliff("......12", false), {}, kDownAhead, kHere));
}

TEST(Gate, WaitsForBothAndLeadsBack) {
  Scene scene{gateway()};
  scene.hold(kPlayer2, kRight, 110);
  scene.hold(kPlayer2, kNothing, 60);
  EXPECT_TRUE(are_on(scene, kHere));
  EXPECT_TRUE(scene.prompts(kPlayer1, Action::PassGate));

  scene.hold(kPlayer1, kRight);
  ASSERT_TRUE(scene.wait_for(EventKind::PassedGate));
  EXPECT_TRUE(are_on(scene, kOther));
  EXPECT_NEAR((scene.runner(kPlayer1).body.position - kGateShift).x.to_double(), 16.1, 0.1);
  scene.hold_both(kRight, 120);
  scene.hold_both(kLeft, 240);
  EXPECT_TRUE(are_on(scene, kHere));
  EXPECT_EQ(scene.count(EventKind::PassedGate), 4);
}

TEST(Gate, LetsThroughOneWhosePartnerIsAlreadyThere) {
  Scene scene{gateway()};
  scene.hold_both(kRight, 200);
  scene.hold(kPlayer1, kNothing);
  scene.command(kPlayer2, Command::Respawn);
  scene.wait(2);
  ASSERT_EQ(scene.runner(kPlayer2).body.street, kHere);
  scene.wait(200);
  EXPECT_TRUE(are_on(scene, kOther));
}

TEST(Gate, OneWayHasNoWayBack) {
  SceneLayout layout = gateway();
  layout.objects[0].set(Property::OneWay, 1);
  Scene scene{layout};
  scene.hold_both(kRight, 200);
  scene.hold_both(kLeft, 200);
  EXPECT_TRUE(are_on(scene, kOther));
}

TEST(Gate, WhatFliesNearbyGoesAlongOnlyWhenTheRunnersPass) {
  Scene scene{gateway()};
  Place potion{kHere, point(28, 3)};
  scene.watch([&] { cross_ways(scene.world(), scene.state(), potion); });
  scene.hold_both(kRight, 60);
  EXPECT_EQ(potion.street, kHere);
  ASSERT_TRUE(scene.wait_for(EventKind::PassedGate));
  EXPECT_EQ(potion, (Place{kOther, point(28, 3) + kGateShift}));
}

TEST(Drop, ALinkFallsThroughUnchanged) {
  expect_drop_changes_nothing("1.2", [](Scene& scene) {
    run_linked(scene, 20);
    scene.hold(kPlayer1, kHand | kRight | kJump, 110);
    EXPECT_EQ(scene.grip(), Grip::Joined);
  });
}

TEST(Drop, ACarryFallsThroughUnchanged) {
  expect_drop_changes_nothing("1.2", [](Scene& scene) { run_carrying(scene, 150); });
}

TEST(Drop, AThrowInFlightFallsThroughUnchangedAndLeavesTheThrowerAbove) {
  expect_drop_changes_nothing("...1.2", [](Scene& scene) {
    throw_and_follow(scene, kNothing);
    EXPECT_EQ(scene.runner(kPlayer1).body.street, kHere);
  });
}

TEST(Drop, APushedCrateFallsThroughAndSoDoesItsPusher) {
  expect_drop_changes_nothing("1.2..C", [](Scene& scene) {
    scene.hold(kPlayer2, kRight, 140);
    EXPECT_EQ(scene.count(EventKind::Fell) + scene.count(EventKind::CrateRecalled), 0);
  });
}

TEST(Drop, NothingIsTooFastForOneAtTheBottomOfItsMap) {
  const World world = world_from(cliff("1")).value();
  Place shot{kHere, point(12, 5.9)};
  EXPECT_FALSE(cross_ways(world, shot));
  shot.position.y += 3_fx;
  ASSERT_TRUE(cross_ways(world, shot));
  EXPECT_EQ(shot, (Place{kOther, point(12, 5.9) + point(0, 3) + kDropShift}));
  EXPECT_EQ(seen_through(world, kHere, shot), shot.position - kDropShift);
}

// Every kind of way in a few tiles, with crates and walls to come out into.
World warren() {
  const Picture picture{"..........................", "....................#.....",
                        "..C..1.2.......C....#.C...", "##########...#####..######",
                        ".........................."};
  Street other = other_street(30, 12, -4_fx);
  other.blocks.push_back({polygon_of(rectangle(0, 6, 6, 1))});
  other.blocks.push_back({polygon_of(rectangle(17, 5, 2, 3))});
  other.edges = exposed_edges(other.blocks);
  other.objects.push_back(Prop::in(Crate, "low_crate", rectangle(1, 5, 1, 1)));
  return world_from({.picture = picture,
                     .objects = {way_to_other(Alley, "alley", rectangle(10, 0, 3, 3), -1.5),
                                 way_to_other(Gate, "gate", rectangle(13, 0, 5, 3), 17),
                                 way_to_other(Drop, "drop", rectangle(9, 4, 12, 1), 16)},
                     .streets = {other}})
      .value();
}

TEST(Ways, KeepTheInvariantsUnderRandomPlay) {
  const World world = warren();
  std::set<EventKind> seen;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Playthrough play{world, world.start(), Playthrough::wanderers(seed)};
    for (int tick = 0; tick < 600; ++tick) {
      const State before = play.state();
      play.advance();
      const RecordedTick recorded{world, before, play.inputs(), play.state(), play.events()};
      for (const auto check : {check_rewind, check_seat_swap, check_nobody_inside_a_solid}) {
        ASSERT_EQ(check(recorded), std::nullopt) << "seed " << seed;
      }
      for (const Event& event : play.events()) seen.insert(event.kind);
    }
  }
  for (const auto kind : {EventKind::Turned, EventKind::PassedGate, EventKind::Dropped}) {
    EXPECT_TRUE(seen.contains(kind)) << static_cast<int>(kind);
  }
}

}  // namespace
}  // namespace handfast
