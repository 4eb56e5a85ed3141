#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include "client/render/particles/bursts.hpp"
#include "client/render/particles/sprays.hpp"
#include "client/render/stage.hpp"
#include "tests/kit/scene.hpp"

namespace handfast::render {
namespace {

class Bursts : public testing::Test {
 protected:
  static constexpr Tick kThen = 500;

  [[nodiscard]] static Event event_of(EventKind kind, std::uint32_t counter = 1) {
    return {runner_entity(0), kind, counter, kThen, {0, {4_fx, 1_fx}}};
  }

  [[nodiscard]] Frame frame_at(Tick tick, const Events& events) {
    state.tick = tick;
    return {.current = &state, .seconds = 1.0F / 60, .recent_events = events};
  }

  [[nodiscard]] static std::vector<vec4> outline_of(const Particles& particles) {
    std::vector<vec4> outline;
    for (const Particle& particle : particles) outline.emplace_back(particle.centre, particle.age);
    return outline;
  }

  [[nodiscard]] std::vector<vec4> shown_at(Tick tick, const Events& events) {
    Particles particles;
    Lights flashes;
    add_bursts(particles, flashes, scene.world(), frame_at(tick, events));
    return outline_of(particles);
  }

  Scene scene{{"1......2", "########"}};
  State state = scene.state();
};

TEST_F(Bursts, ASeekShowsWhatPlayingUpToThereShowed) {
  const Events events{event_of(EventKind::StoneCrumbled)};
  Stage played{scene.world()};
  for (Tick tick = kThen - 5; tick <= kThen + 20; ++tick) played.advance(frame_at(tick, events), 1);
  Stage sought{scene.world()};
  const Frame frame = frame_at(kThen + 20, events);
  sought.advance(frame, 1);

  ASSERT_FALSE(played.model(frame).particles.empty());
  EXPECT_EQ(outline_of(sought.model(frame).particles), outline_of(played.model(frame).particles));
}

TEST_F(Bursts, AnEventThatARollbackMovedShowsOnceAndAsLastTold) {
  const Event first = event_of(EventKind::FireSplashed);
  Event moved = first;
  moved.tick += 3;
  moved.place.position.x += 1_fx;
  EXPECT_EQ(shown_at(kThen + 9, {first, moved}), shown_at(kThen + 9, {moved}));
}

TEST_F(Bursts, EachEventHasItsOwnScatter) {
  EXPECT_NE(shown_at(kThen + 5, {event_of(EventKind::Landed, 1)}),
            shown_at(kThen + 5, {event_of(EventKind::Landed, 2)}));
}

TEST_F(Bursts, EverySprayShowsAndHasEndedBeforeItsEventIsForgotten) {
  for (const Spray& spray : sprays()) {
    SCOPED_TRACE(static_cast<int>(spray.kind));
    const Events events{event_of(spray.kind)};
    EXPECT_TRUE(shown_at(kThen - 1, events).empty());
    EXPECT_FALSE(shown_at(kThen + 2, events).empty());
    EXPECT_TRUE(shown_at(kThen + kEventsShowFor - 1, events).empty());
  }
}

TEST_F(Bursts, AnEventOnNoStreetShowsNothing) {
  Event stray = event_of(EventKind::Broke);
  stray.place.street = 77;
  EXPECT_TRUE(shown_at(kThen + 2, {stray}).empty());
}

TEST_F(Bursts, ShakeIsSmallHoweverManyBlowsFallAndCanBeTurnedOff) {
  Events blows;
  for (std::uint32_t i = 0; i < 30; ++i) blows.push_back(event_of(EventKind::Broke, i));
  const vec3 there = station_at(scene.world(), blows[0].place).origin;
  Frame frame = frame_at(kThen + 2, blows);
  EXPECT_GT(length(shake_at(there, scene.world(), frame)), 0.05F);
  EXPECT_LT(length(shake_at(there, scene.world(), frame)), 0.3F);
  EXPECT_EQ(shake_at(there + 100.0F, scene.world(), frame), vec2{0});
  frame.shakes = false;
  EXPECT_EQ(shake_at(there, scene.world(), frame), vec2{0});
}

TEST(Atlas, EveryBookIsAnimatedAndNoPageTouchesItsNeighbour) {
  const Atlas atlas = draw_atlas();
  constexpr int kSide = Atlas::kPagePixels;
  for (int book = 0; book < Atlas::kBooks; ++book) {
    std::set<int> inks;
    int on_borders = 0;
    for (int page = 0; page < Atlas::kPages; ++page) {
      int ink = 0;
      for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
        const int x = pixel % kSide;
        const int y = pixel / kSide;
        const int index = (book * kSide + y) * Atlas::kWidth + page * kSide + x;
        ink += atlas.cover[index];
        if (std::min(x, y) == 0 || std::max(x, y) == kSide - 1) on_borders += atlas.cover[index];
      }
      inks.insert(ink);
    }
    EXPECT_EQ(inks.size(), std::size_t{Atlas::kPages}) << "book " << book;
    EXPECT_EQ(on_borders, 0) << "book " << book;
  }
}

}  // namespace
}  // namespace handfast::render
