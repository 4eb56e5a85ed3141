// The picture of alleys.route, frame by frame.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "client/bot/route.hpp"
#include "client/predict/smoother.hpp"
#include "client/render/camera.hpp"
#include "client/render/moment.hpp"
#include "client/render/overlaps.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast::render {
namespace {

using test::source_path;

const World& yard() {
  static const World world = load_world(source_path("assets/worlds/yard")).value();
  return world;
}

const std::vector<State>& ticks_of_route() {
  static const std::vector<State> states = [] {
    const Route route = load_route(source_path("assets/worlds/yard/routes/alleys.route")).value();
    Playthrough play{yard(),
                     yard().find_object(route.start)->id,
                     {make_route_pilot(route, 1), make_route_pilot(route, 1)}};
    std::vector<State> played;
    for (; !play.is_done() && played.size() < 4000; play.advance()) played.push_back(play.state());
    return played;
  }();
  return states;
}

struct Shot {
  View view;
  vec3 feet{};  // the alchemist's
  const State* state = nullptr;
};

std::vector<Shot> film(int rate, bool sweeps = true) {
  const std::vector<State>& states = ticks_of_route();
  Camera camera;
  std::vector<Shot> shots;
  for (int frame = 0; frame * kTicksPerSecond / rate + 1 < states.size(); ++frame) {
    const std::size_t tick = frame * kTicksPerSecond / rate;
    const Frame moment{.previous = &states[tick],
                       .current = &states[tick + 1],
                       .between = static_cast<float>(frame * kTicksPerSecond % rate) / rate,
                       .seconds = 1.0F / static_cast<float>(rate),
                       .sweeps = sweeps};
    shots.push_back({camera.follow(yard(), moment, 16.0F / 9),
                     station_at(yard(), runner_spot(yard(), moment, 0)).origin, moment.current});
  }
  return shots;
}

float turn_between(const Shot& a, const Shot& b) {
  return std::abs(std::remainder(a.view.eye.yaw() - b.view.eye.yaw(), kTau));
}

TEST(Turn, TheRouteTakesEveryKindOfWay) {
  const State& last = ticks_of_route().back();
  EXPECT_EQ(last.count(EventKind::Turned), 2U);
  EXPECT_EQ(last.count(EventKind::Jumped), 2U);
  EXPECT_EQ(last.count(EventKind::PassedGate), 2U);
  EXPECT_EQ(last.count(EventKind::Dropped), 2U);
  EXPECT_EQ(last.count(EventKind::Fell), 0U);
}

TEST(Turn, NeitherRunnerNorCameraJumpsThroughAnyWayAtAnyRate) {
  for (const int rate : {30, 60, 144, 240}) {
    const std::vector<Shot> shots = film(rate);
    const auto per_second = static_cast<float>(rate);
    for (std::size_t i = 2; i < shots.size(); ++i) {
      const Shot& shot = shots[i];
      SCOPED_TRACE(testing::Message{} << rate << " Hz, tick " << shot.state->tick);
      const vec2 moved = ground_plan(shot.feet - shots[i - 1].feet);
      ASSERT_LT(length(moved) * per_second, 19);
      ASSERT_LT(turn_between(shot, shots[i - 1]) * per_second, 2.6F);
      // The eye's acceleration, in tiles a second each second.
      const vec3 jolt =
          shot.view.eye.origin - 2.0F * shots[i - 1].view.eye.origin + shots[i - 2].view.eye.origin;
      ASSERT_LT(length(jolt) * per_second * per_second, 400);
      const vec2 seen = shot.view.project(shot.feet).value_or(vec2{9});
      ASSERT_LT(std::max(std::abs(seen.x), std::abs(seen.y)), 0.95F);
    }
  }
}

TEST(Turn, TheSweepIsTheSameAtThirtyFramesASecondAsAtEightTimesThat) {
  const std::vector<Shot> slow = film(30);
  const std::vector<Shot> fast = film(240);
  for (std::size_t i = 0; i < slow.size(); ++i) {
    ASSERT_LT(turn_between(slow[i], fast[8 * i]), 0.05F) << "tick " << slow[i].state->tick;
  }
}

TEST(Turn, TheSweepLooksDownTheNewStreetAndThenSettlesBesideIt) {
  const std::vector<Shot> shots = film(60);
  const auto turn = std::ranges::find_if(
      shots, [](const Shot& shot) { return shot.state->count(EventKind::Turned) > 0; });
  ASSERT_NE(turn, shots.end());
  const auto along = [&](int ticks) {
    const Shot& shot = turn[ticks];
    return dot(shot.view.eye.along, station_at(yard(), shot.state->runners[0].body.place()).along);
  };
  EXPECT_LT(turn[-30].view.turning, 0.05F);
  EXPECT_GT(turn[35].view.turning, 0.85F);
  EXPECT_LT(along(10), 0.5F);
  EXPECT_GT(along(90), 0.95F);
}

TEST(Turn, WithoutSweepsEachTurnIsOneCut) {
  const std::vector<Shot> shots = film(60, false);
  int cuts = 0;
  for (std::size_t i = 1; i < shots.size(); ++i) {
    const float turned = turn_between(shots[i], shots[i - 1]);
    cuts += turned > 1 ? 1 : 0;
    EXPECT_TRUE(turned > 1 || turned < 0.015F) << "tick " << shots[i].state->tick;
  }
  EXPECT_EQ(cuts, 2);
}

// As when a correction moves a crossing by a tick, or undoes it.
TEST(Turn, ACorrectionAcrossAnyWayIsSmoothedAsTheOneStepThatItIs) {
  const std::vector<State>& states = ticks_of_route();
  int crossings = 0;
  for (std::size_t i = 1; i < states.size(); ++i) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const Runner& before = states[i - 1].runners[seat];
      const Runner& after = states[i].runners[seat];
      if (before.body.street == after.body.street) continue;
      ++crossings;
      const float step = length(after.body.velocity).to_float();
      for (const bool undoes : {false, true}) {
        Smoother smoother;
        smoother.absorb(yard(), states[undoes ? i : i - 1], states[undoes ? i - 1 : i]);
        const Smoothing offset = smoother.offset(runner_entity(seat));
        EXPECT_NEAR(std::hypot(offset.x, offset.y), step, 0.01F) << "tick " << states[i].tick;
      }
    }
  }
  EXPECT_EQ(crossings, 8);
}

TEST(Turn, APassageFromAStreetThatIsNotThereIsIgnored) {
  State state = ticks_of_route().front();
  state.runners[0].passage = {.at = state.tick, .by = ObjectClass::Alley, .from_street = 4000};
  EXPECT_EQ(runner_spot(yard(), {.current = &state}, 0).glide, vec3{0});
}

TEST(Overlap, EachOfAGatesStreetsIsDrawnAsFarAsTheOtherBegins) {
  const std::vector<DrawnPart> parts = drawn_parts(yard());
  const StreetId ending = *yard().find_street("lanes");
  const StreetId starting = *yard().find_street("high_road");
  EXPECT_EQ(parts[ending].to, 106);
  EXPECT_LT(distance(station_at(yard(), ending, {parts[ending].to, -10}).origin,
                     station_at(yard(), starting, {parts[starting].from, -14}).origin),
            0.01F);
}

}  // namespace
}  // namespace handfast::render
