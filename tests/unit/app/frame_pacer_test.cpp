#include "client/app/frame_pacer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "client/app/game.hpp"
#include "client/app/profile/profile.hpp"

namespace handfast::app {
namespace {

constexpr double kSecond = kMicrosPerSecond;

// Wakes up to a quarter of a frame after each of the display's moments.
Micros waking(int frame, double period) {
  constexpr double kGolden = 0.6180339887;
  const double lateness = std::fmod(frame * frame * kGolden, 1.0) / 4;
  return 5'000'000'000 + std::llround((frame + lateness) * period);
}

TEST(FramePacer, TheGameMovesByEvenStepsAtAnyRefreshRate) {
  const Options options{.mode = Mode::Local};
  Profile profile;
  const Content content = Content::load(options, profile).value();
  for (const int hertz : {30, 50, 60, 75, 90, 120, 144, 165, 240}) {
    const auto game = start_game(options, content).value();
    input::Controls controls;
    FramePacer pacer;
    const double step = static_cast<double>(kTicksPerSecond) / hertz;
    const double first = game->session().current().tick;
    double before = 0;
    double worst = 0;
    for (int frame = 0; frame < 300; ++frame) {
      game->advance(pacer.time_frame(waking(frame, kSecond / hertz)), controls, false);
      const Session& session = game->session();
      const double shown = session.current().tick - first - 1 + session.between();
      if (frame > 120) worst = std::max(worst, std::abs(shown - before - step));
      before = shown;
    }
    EXPECT_LT(worst / step, 0.03) << hertz << " Hz; the clock alone is up to 0.25 out";
    EXPECT_NEAR(before, 299 * step, step / 2) << hertz;
  }
}

TEST(FramePacer, AMissedFrameIsAWholeStepMore) {
  constexpr double kPeriod = kSecond / 60;
  FramePacer pacer;
  Micros shown = 0;
  for (int frame = 0; frame < 100; ++frame) shown = pacer.time_frame(waking(frame, kPeriod));
  EXPECT_NEAR(pacer.time_frame(waking(101, kPeriod)) - shown, 2 * kPeriod, kPeriod / 30);
}

TEST(FramePacer, UnevenFramesAndStallsNeverLeaveTheClock) {
  FramePacer pacer;
  Micros now = 0;
  Micros shown = 0;
  for (int frame = 0; frame < 2000; ++frame) {
    now += frame % 500 == 499 ? 60'000'000 : frame * 7919 % 40'000;
    const Micros next = pacer.time_frame(now);
    ASSERT_GE(next, shown);
    ASSERT_NEAR(next, now, 25'000);
    shown = next;
  }
}

}  // namespace
}  // namespace handfast::app
