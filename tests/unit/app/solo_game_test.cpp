#include <gtest/gtest.h>

#include <functional>

#include "client/app/game.hpp"
#include "client/app/profile/profile.hpp"
#include "tests/support/paths.hpp"

namespace handfast::app {
namespace {

// One person at the foot of the yard's wall, on a fake clock.
class SoloGame : public testing::Test {
 protected:
  void SetUp() override { controls.set_company(input::Company::Alone); }

  void key(SDL_Scancode code, bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.scancode = code;
    controls.handle(event);
  }
  void hold(SDL_Scancode code) { key(code, true); }
  void release(SDL_Scancode code) { key(code, false); }
  void tap(SDL_Scancode code) {
    hold(code);
    release(code);
    wait(kReaction);
  }

  void wait(Ticks ticks, bool paused = false) {
    for (Ticks tick = 0; tick < ticks; ++tick) {
      game->advance(++frame * kMicrosPerSecond / kTicksPerSecond, controls, paused);
    }
  }

  bool comes(const std::function<bool()>& condition) {
    for (Ticks tick = 0; tick < 5 * kTicksPerSecond && !condition(); ++tick) wait(1);
    return condition();
  }

  bool run_until(SDL_Scancode way, const std::function<bool()>& condition) {
    hold(way);
    const bool came = comes(condition);
    release(way);
    wait(kReaction);
    return came;
  }

  [[nodiscard]] const State& state() const { return game->session().current(); }
  [[nodiscard]] const Body& body(Seat seat) const { return state().runners[seat].body; }
  [[nodiscard]] Vec2 marker(const char* name) const {
    return content.world->find_object(name)->place().position;
  }
  [[nodiscard]] bool is_on_top(Seat seat) const {
    return body(seat).on_ground() && body(seat).position.y == marker("wall_top").y;
  }

  static constexpr Ticks kReaction = 20;

  Options options{
      .mode = Mode::Solo, .world = test::source_path("assets/worlds/yard"), .start = "before_wall"};
  Profile profile;
  Content content = Content::load(options, profile).value();
  std::unique_ptr<Game> game = start_game(options, content).value();
  input::Controls controls;
  Micros frame = 0;
};

// With no press that needs timing.
TEST_F(SoloGame, OnePersonGetsBothRunnersOverTheWall) {
  hold(SDL_SCANCODE_LSHIFT);
  tap(SDL_SCANCODE_Q);
  ASSERT_TRUE(comes([&] { return state().link.grip == Grip::Joined; }));
  ASSERT_TRUE(
      run_until(SDL_SCANCODE_D, [&] { return body(1).position.x > marker("wall_foot").x - 3_fx; }));

  hold(SDL_SCANCODE_W);
  hold(SDL_SCANCODE_D);
  tap(SDL_SCANCODE_F);
  ASSERT_TRUE(comes([&] { return is_on_top(0); }));
  wait(kReaction);
  release(SDL_SCANCODE_W);
  release(SDL_SCANCODE_D);
  release(SDL_SCANCODE_LSHIFT);

  ASSERT_TRUE(
      run_until(SDL_SCANCODE_A, [&] { return body(0).position.x <= marker("wall_top").x; }));
  ASSERT_EQ(state().runners[0].hand.kneel, Kneel::OverEdge);

  tap(SDL_SCANCODE_Q);
  ASSERT_TRUE(
      run_until(SDL_SCANCODE_D, [&] { return body(1).position.x >= marker("wall_foot").x; }));
  hold(SDL_SCANCODE_LSHIFT);
  hold(SDL_SCANCODE_SPACE);
  ASSERT_TRUE(comes([&] { return state().link.grip == Grip::Hanging; }));
  hold(SDL_SCANCODE_W);
  EXPECT_TRUE(comes([&] { return is_on_top(0) && is_on_top(1); }));
  EXPECT_EQ(state().count(EventKind::Caught), 1U);
}

TEST_F(SoloGame, TheOtherRunnerFollowsUntilAskedToStay) {
  const Fixed start = body(1).position.x;
  ASSERT_TRUE(run_until(SDL_SCANCODE_A, [&] { return body(1).position.x < start - 3_fx; }));
  tap(SDL_SCANCODE_G);
  wait(kReaction);
  const Fixed stayed = body(1).position.x;
  ASSERT_TRUE(run_until(SDL_SCANCODE_D, [&] { return body(0).position.x > stayed + 6_fx; }));
  EXPECT_EQ(body(1).position.x, stayed);
  EXPECT_EQ(game->companion()->task, "staying");
}

TEST_F(SoloGame, TheOtherRunnerThrowsWhenAsked) {
  tap(SDL_SCANCODE_T);
  hold(SDL_SCANCODE_LSHIFT);
  hold(SDL_SCANCODE_W);
  EXPECT_TRUE(comes([&] { return state().runners[0].motion == Motion::Flying; }));
  wait(2);
  EXPECT_EQ(game->seat_of(0), 0U);
}

TEST_F(SoloGame, TheSpeedAssistSlowsItsTicks) {
  profile.settings().game_speed = 50;
  controls.prefer(profile.settings().preferences());
  wait(10);
  const Tick before = state().tick;
  wait(120);
  EXPECT_NEAR(state().tick - before, 60, 1);
}

TEST_F(SoloGame, TimeStandsStillUnderAMenu) {
  wait(10);
  const Tick paused_at = state().tick;
  wait(600, true);
  EXPECT_EQ(state().tick, paused_at);
  wait(3);
  EXPECT_NEAR(state().tick, paused_at + 3, 1);
}

}  // namespace
}  // namespace handfast::app
