#include "client/render/split.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <optional>

#include "client/render/aim.hpp"
#include "tests/unit/render/winding_road.hpp"

namespace handfast::render {
namespace {

// Two runners on one screen, on the winding road.
struct Couch {
  World world = winding_road();
  float aspect = 16.0F / 9;
  bool may_split = true;
  State state;
  Split split;

  void show(double first, double second) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const Place place = along_road(world, seat == 0 ? first : second);
      state.runners[seat].body = {place.street, place.position};
      state.runners[seat].body.ground = kTerrainEntity;
    }
    split.update(world, {.current = &state, .seconds = 1.0F / 60, .may_split = may_split}, aspect);
  }

  // From 0 to 1 across their own pane.
  [[nodiscard]] vec2 in_pane(Seat seat) const {
    const vec3 chest = station_at(world, state.runners[seat].body.place()).origin + kUp * 0.8F;
    const vec2 seen = split.panes()[split.pane_of(seat)].view.project(chest).value_or(vec2{9});
    return vec2{1 + seen.x, 1 - seen.y} / 2.0F;
  }

  // How far they are from the middle of the pane that shows them best, where its edge is 1.
  [[nodiscard]] float off_centre(Seat seat) const {
    const vec3 chest = station_at(world, state.runners[seat].body.place()).origin + kUp * 0.8F;
    float least = 9;
    for (const Pane& pane : split.panes()) {
      const vec2 seen = abs(pane.view.project(chest).value_or(vec2{9}));
      least = std::min(least, std::max(seen.x, seen.y));
    }
    return least;
  }

  [[nodiscard]] vec2 on_screen(Seat seat) const {
    const Pane& pane = split.panes()[split.pane_of(seat)];
    return pane.corner + in_pane(seat) * pane.size;
  }
};

TEST(Split, OpensAndJoinsWithoutAJumpOrLosingEitherRunnerAtAnyAspect) {
  for (const float aspect : {0.56F, 4.0F / 3, 16.0F / 9, 3.55F}) {
    SCOPED_TRACE(aspect);
    Couch couch{.aspect = aspect};
    couch.show(4, 4);
    float longest_step = 0;
    float furthest_out = 0;
    int split_frames = 0;
    // One runs 150 tiles off, and back, and they wait.
    for (int frame = 0; frame < 2200; ++frame) {
      const std::array before{couch.on_screen(0), couch.on_screen(1)};
      couch.show(4, 4 + 0.15 * std::max(0, 1000 - std::abs(frame - 1000)));
      split_frames += couch.split.panes().size() == 2 ? 1 : 0;
      for (Seat seat = 0; seat < kSeats; ++seat) {
        longest_step = std::max(longest_step, distance(before[seat], couch.on_screen(seat)));
        furthest_out = std::max(furthest_out, couch.off_centre(seat));
      }
    }
    EXPECT_GT(split_frames, 300);
    EXPECT_EQ(couch.split.panes().size(), 1U);
    EXPECT_LT(longest_step, 0.03F);
    // A chest may pass under the line between the panes, but not out of the picture.
    EXPECT_LT(furthest_out, 1.1F);
  }
}

TEST(Split, EachKeepsTheSideThatTheyWereOn) {
  for (const Seat left : {Seat{0}, Seat{1}}) {
    Couch couch;
    couch.show(left == 0 ? 1 : 58, left == 0 ? 58 : 1);
    ASSERT_EQ(couch.split.panes().size(), 2U);
    EXPECT_LT(couch.on_screen(left).x, 0.5F);
    EXPECT_GT(couch.on_screen(other(left)).x, 0.5F);
  }
}

TEST(Split, OnlyWhereTheFrameAllowsIt) {
  Couch couch{.may_split = false};
  couch.show(1, 150);
  EXPECT_EQ(couch.split.panes().size(), 1U);
}

TEST(Aim, FindsThePlaceThatAPointOfThePictureShowsRoundEveryBend) {
  for (int tiles = 8; tiles < 190; tiles += 7) {
    Couch couch;
    couch.show(tiles, tiles);
    const View& view = couch.split.panes()[0].view;
    const Spot runner = spot_of(couch.state.runners[0].body.place());
    for (const vec2 offset : {vec2{-6, 5}, vec2{0, -2}, vec2{7, 1}}) {
      const vec3 target = station_at(couch.world, runner.street, runner.position + offset).origin;
      const std::optional<Spot> found =
          spot_under(couch.world, view, view.project(target).value(), runner);
      ASSERT_TRUE(found) << tiles;
      EXPECT_LT(distance(found->position, runner.position + offset), 0.02F) << tiles;
    }
  }
}

}  // namespace
}  // namespace handfast::render
