#include "client/render/camera.hpp"

#include <gtest/gtest.h>

#include "client/render/moment.hpp"
#include "tests/unit/render/winding_road.hpp"

namespace handfast::render {
namespace {

constexpr float kWide = 16.0F / 9;
constexpr double kRunningPace = 9;

// Films two runners who are put wherever a test likes.
class Filming : public testing::Test {
 protected:
  void put(Seat seat, double tiles, double pace = 0) {
    const Place place = along_road(world, tiles);
    state.runners[seat].body = {
        place.street, place.position, {Fixed::nearest(pace / 60), {}}, kTerrainEntity};
  }

  void film(float seconds = 1.0F / 60) {
    view = camera.follow(
        world, {.previous = &state, .current = &state, .followed = followed, .seconds = seconds},
        aspect);
  }

  void run_together(double seconds, int rate, const std::function<void()>& each_frame) {
    camera = {};
    for (int frame = 0; frame <= seconds * rate; ++frame) {
      const double tiles = 2 + kRunningPace * frame / rate;
      put(0, tiles, kRunningPace);
      put(1, tiles + 1, kRunningPace);
      film(1.0F / static_cast<float>(rate));
      each_frame();
    }
  }

  [[nodiscard]] vec2 on_screen(Seat seat, float height = 0) const {
    const vec3 feet = station_at(world, state.runners[seat].body.place()).origin;
    return view.project(feet + kUp * height).value_or(vec2{9});
  }

  [[nodiscard]] bool shows(Seat seat) const {
    return all(lessThan(max(abs(on_screen(seat)), abs(on_screen(seat, 1.5F))), vec2{1}));
  }

  World world = winding_road();
  State state;
  std::array<bool, kSeats> followed{true, true};
  float aspect = kWide;
  Camera camera;
  View view;
};

TEST_F(Filming, TravellingEastItStandsToTheSouthWithEastOnTheRight) {
  put(0, 10);
  put(1, 14);
  film();

  EXPECT_GT(view.eye.origin.z, 20);
  EXPECT_LT(on_screen(0).x, on_screen(1).x);
  EXPECT_FLOAT_EQ(on_screen(0).x, on_screen(0, 8).x) << "uprights must stay upright";
}

TEST_F(Filming, RunnersStayInViewRoundEveryBendInAnyWindowAtAnyRate) {
  for (const float shape : {0.5F, 1.0F, kWide, 3.6F}) {
    for (const int rate : {8, 60, 240}) {
      aspect = shape;
      int lost = 0;
      run_together(road_length(world) / kRunningPace - 1, rate,
                   [&] { lost += shows(0) && shows(1) ? 0 : 1; });
      EXPECT_EQ(lost, 0) << "aspect " << shape << " at " << rate << " Hz";
    }
  }
}

TEST_F(Filming, ThePictureNeverJumpsNotEvenAtTheSeam) {
  std::optional<vec2> last;
  float longest = 0;
  run_together(road_length(world) / kRunningPace - 1, 60, [&] {
    longest = std::max(longest, distance(on_screen(0), last.value_or(on_screen(0))));
    last = on_screen(0);
  });
  EXPECT_LT(longest, 0.015F);
}

TEST_F(Filming, TheFrameRateHardlyChangesWhereItStands) {
  run_together(9, 30, [] {});
  const vec3 slow = view.eye.origin;
  run_together(9, 240, [] {});
  EXPECT_LT(distance(slow, view.eye.origin), 0.5F);
}

TEST_F(Filming, ItShowsMoreOfTheWayAheadThanBehind) {
  run_together(4, 60, [] {});
  EXPECT_LT(on_screen(1).x, -0.05F);
}

TEST_F(Filming, AJumpDoesNotMoveIt) {
  put(0, 20);
  put(1, 21);
  film();
  const float height = view.eye.origin.y;
  for (int tick = 0; tick < 20; ++tick) {
    for (Runner& runner : state.runners) {
      runner.body.ground = kNoEntity;
      runner.body.position.y -= 0.16_fx;
    }
    film();
  }
  EXPECT_NEAR(view.eye.origin.y, height, 0.01F);
}

TEST_F(Filming, ItPullsBackWhenTheyPartAndThenStaysWithTheFirst) {
  put(0, 3);
  for (int frame = 0; frame < 800; ++frame) {
    const double gap = kRunningPace * frame / 60;
    put(1, 3 + gap, kRunningPace);
    film();
    ASSERT_TRUE(shows(0)) << gap << " tiles apart";
    ASSERT_TRUE(shows(1) || gap > 55) << gap << " tiles apart";
    ASSERT_LE(view.distance, Camera::kFurthest + 0.01F);
  }
}

TEST_F(Filming, FollowingOneItLeansTowardsANearPartnerOnly) {
  followed = {false, true};
  put(1, 45);
  put(0, 35);
  film();
  EXPECT_GT(on_screen(1).x, 0.1F);
  EXPECT_TRUE(shows(0));

  put(0, 2);
  film(10);
  EXPECT_NEAR(on_screen(1).x, 0, 0.01F);
}

TEST_F(Filming, ANearRespawnIsAPanAndAFarOneACut) {
  followed = {true, false};
  put(1, 190);
  put(0, 40);
  film();
  const vec3 before = view.eye.origin;
  put(0, 15);
  film();
  EXPECT_LT(distance(view.eye.origin, before), 1);
  for (int frame = 0; frame < 20; ++frame) film();
  EXPECT_TRUE(shows(0));

  put(0, 130);
  film();
  EXPECT_TRUE(shows(0));
}

TEST_F(Filming, AFallIsNeverLost) {
  put(0, 20);
  put(1, 21);
  for (int tick = 0; tick < 120; ++tick) {
    film();
    ASSERT_TRUE(shows(0)) << "tick " << tick;
    for (Runner& runner : state.runners) {
      runner.body.ground = kNoEntity;
      runner.body.position.y += 0.6_fx;
    }
  }
}

TEST_F(Filming, BetweenTicksARunnerIsHalfWayAcrossTheSeam) {
  const double seam = world.street(0).size.x.to_double();
  put(0, seam - 0.3);
  const State previous = state;
  put(0, seam + 0.1);
  const Frame frame{.previous = &previous, .current = &state, .between = 0.5F};

  const vec3 drawn = station_at(world, runner_spot(world, frame, 0)).origin;
  EXPECT_LT(distance(drawn, station_at(world, along_road(world, seam - 0.1)).origin), 0.001F);
}

TEST_F(Filming, ARespawnIsNotSweptAlongTheStreetButSmoothingIsAdded) {
  put(0, 40);
  const State previous = state;
  put(0, 4);
  const Frame frame{&previous, &state, 0.5F, [](EntityId) { return Nudge{0.25F, 1}; }};

  EXPECT_EQ(runner_spot(world, frame, 0).position, vec2(4.25F, -kRoadFloor - 1));
}

}  // namespace
}  // namespace handfast::render
