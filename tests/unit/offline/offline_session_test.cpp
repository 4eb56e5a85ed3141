#include "client/predict/offline_session.hpp"

#include <gtest/gtest.h>

#include "tests/kit/scene_world.hpp"

namespace handfast {
namespace {

OfflineSession make_session() {
  const auto world = std::make_shared<const World>(
      world_from({{"..............................", "..............................",
                   "..............................", "..............................",
                   "..............................", "..1.2.........................",
                   "##############################"}})
          .value());
  return {world, world->start()};
}

Intent stand(Seat /*seat*/, const State& /*shown*/) { return {}; }
Intent run(Seat /*seat*/, const State& /*shown*/) { return {.stick = {Stick::kFull, 0}}; }

TEST(OfflineSession, EveryDisplayRateGivesTheSameGameAndASteadyPicture) {
  std::optional<Vec2> ending;
  for (const int rate : {24, 60, 75, 144, 1000}) {
    OfflineSession session = make_session();
    const Tick first = session.current().tick;
    for (int frame = 0; frame <= rate; ++frame) {
      session.advance(777 + frame * kMicrosPerSecond / rate, run);
      const double shown = session.current().tick - first - 1.0 + session.between();
      ASSERT_NEAR(shown, 60.0 * frame / rate, 0.001) << rate << " Hz";
    }
    EXPECT_EQ(session.current().tick, first + kTicksPerSecond);
    EXPECT_EQ(session.previous().tick, session.current().tick - 1);
    const Vec2 position = session.current().runners[0].body.position;
    EXPECT_GT(position.x, 8_fx);
    EXPECT_EQ(position, ending.value_or(position));
    ending = position;
  }
}

TEST(OfflineSession, DoesNotRaceToCatchUpAfterAStall) {
  OfflineSession session = make_session();
  const Tick first = session.current().tick;
  session.advance(0, stand);
  session.advance(3600 * kMicrosPerSecond, stand);
  EXPECT_EQ(session.current().tick - first, kTicksPerSecond / 4);
}

TEST(OfflineSession, AnEventIsFreshForOneFrame) {
  OfflineSession session = make_session();
  const auto jump_once = [](Seat seat, const State& shown) {
    return Intent{.tapped = seat == 1 && shown.tick == 10 ? bit(Button::Jump) : Buttons{}};
  };
  std::vector<EntityId> jumpers;
  for (Micros now = 0; now < kMicrosPerSecond; now += 4000) {
    session.advance(now, jump_once);
    for (const Event& event : session.fresh_events()) {
      if (event.kind == EventKind::Jumped) jumpers.push_back(event.entity);
    }
  }
  EXPECT_EQ(jumpers, std::vector{runner_entity(1)});
}

TEST(OfflineSession, PresenceReachesTheStateThroughATick) {
  OfflineSession session = make_session();
  session.set_presence(1, Presence::Away);
  session.advance(0, stand);
  session.advance(1, stand);
  EXPECT_EQ(session.current().runners[0].presence, Presence::Here);
  EXPECT_EQ(session.current().runners[1].presence, Presence::Away);
}

}  // namespace
}  // namespace handfast
