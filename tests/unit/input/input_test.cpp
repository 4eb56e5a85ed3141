#include <SDL.h>
#include <gtest/gtest.h>

#include <optional>
#include <set>
#include <tuple>

#include "client/input/axis.hpp"
#include "client/input/controls.hpp"
#include "client/input/solo.hpp"
#include "tests/unit/input/devices.hpp"

namespace handfast::input {
namespace {

constexpr Buttons kJump = bit(Button::Jump);
constexpr Buttons kHand = bit(Button::Hand);
constexpr Buttons kUse = bit(Button::Use);
constexpr Buttons kTool = bit(Button::Tool);

using test::key_event;
using test::VirtualPad;

class Playing : public test::WithSdl {
 protected:
  void down(SDL_Scancode key) { controls.handle(key_event(SDL_KEYDOWN, key)); }
  void up(SDL_Scancode key) { controls.handle(key_event(SDL_KEYUP, key)); }
  void tap(SDL_Scancode key) {
    down(key);
    up(key);
  }

  void pump() {
    poll([this](const SDL_Event& event) {
      if (const auto signal = controls.handle(event)) last_signal = signal;
    });
  }

  Intent tick(std::size_t player = 0) {
    pump();
    return controls.player(player).take_intent();
  }

  void plug_in(std::optional<VirtualPad>& pad, const char* model = "Pad") {
    pad.emplace(model);
    pump();
  }

  void unplug(std::optional<VirtualPad>& pad) {
    pad.reset();
    pump();
  }

  std::size_t owner_of(VirtualPad& pad) {
    pad.set(SDL_CONTROLLER_BUTTON_A, true);
    const bool is_firsts = tick(0).held == kJump;
    EXPECT_NE(tick(1).held == kJump, is_firsts);
    pad.set(SDL_CONTROLLER_BUTTON_A, false);
    pump();
    return is_firsts ? 0 : 1;
  }

  void TearDown() override {
    unplug(first_pad);
    unplug(second_pad);
  }

  Controls controls;
  std::optional<Signal> last_signal;
  std::optional<VirtualPad> first_pad;
  std::optional<VirtualPad> second_pad;
};

TEST_F(Playing, SticksCanTradeJobsAndWorkButtons) {
  Bindings bindings;
  ASSERT_TRUE(
      bindings.bind({Scheme::Pad, Control::Right}, 1, pad_stick(SDL_CONTROLLER_AXIS_RIGHTX, 1)));
  ASSERT_TRUE(
      bindings.bind({Scheme::Pad, Control::Jump}, 1, pad_stick(SDL_CONTROLLER_AXIS_RIGHTY, -1)));
  controls.set_bindings(bindings);
  plug_in(first_pad);
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, 15'000);
  EXPECT_EQ(tick().stick.x, quantise_axis(15'000, 0));
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, 0);

  first_pad->lean(SDL_CONTROLLER_AXIS_LEFTX, 30'000);
  first_pad->lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 30'000);
  const Intent aiming = tick();
  EXPECT_EQ(aiming.stick.x, 0);
  EXPECT_GT(aiming.aim.x, 0);

  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTY, -30'000);
  EXPECT_EQ(tick().tapped, kJump);
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTY, -31'000);
  EXPECT_EQ(tick().tapped, 0);
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTY, 30'000);
  EXPECT_EQ(tick().held & kJump, 0);
}

TEST_F(Playing, EscapeOpensTheMenuUntilItIsGivenAnotherJob) {
  EXPECT_TRUE(controls.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE)));
  up(SDL_SCANCODE_ESCAPE);
  Bindings bindings;
  ASSERT_TRUE(
      bindings.bind({Scheme::LeftKeys, Control::Jump}, 0, keyboard_key(SDL_SCANCODE_ESCAPE)));
  controls.set_bindings(bindings);
  EXPECT_FALSE(controls.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE)));
  EXPECT_EQ(tick().held, kJump);
  EXPECT_TRUE(controls.handle(key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE)));
  EXPECT_EQ(controls.labels(0)[Control::Pause], "Space");
}

TEST_F(Playing, ATapShorterThanATickCountsOnce) {
  for (const SDL_Scancode key : {SDL_SCANCODE_SPACE, SDL_SCANCODE_D, SDL_SCANCODE_1}) {
    down(key);
    up(key);
  }
  const Intent first = tick();
  EXPECT_EQ(first.tapped, kJump);
  EXPECT_EQ(first.stick.x, Stick::kFull);
  EXPECT_EQ(first.command, Command::Respawn);

  const Intent second = tick();
  EXPECT_EQ(second.tapped | second.held, 0);
  EXPECT_EQ(second.stick, Stick{});
  EXPECT_EQ(second.command, Command::None);
}

TEST_F(Playing, TheLaterOfTwoOppositeKeysWins) {
  down(SDL_SCANCODE_D);
  down(SDL_SCANCODE_A);
  EXPECT_EQ(tick().stick.x, -Stick::kFull);
  up(SDL_SCANCODE_A);
  EXPECT_EQ(tick().stick.x, Stick::kFull);
}

TEST_F(Playing, ALonePlayerCanPassAGripFromOneShiftToTheOther) {
  down(SDL_SCANCODE_LSHIFT);
  down(SDL_SCANCODE_RSHIFT);
  tick();
  up(SDL_SCANCODE_LSHIFT);
  EXPECT_EQ(tick().held, kHand);
}

TEST_F(Playing, TwoPlayersHaveASideEach) {
  controls.set_players(2);
  down(SDL_SCANCODE_LSHIFT);
  down(SDL_SCANCODE_LEFT);
  const Intent left = tick(0);
  const Intent right = tick(1);
  EXPECT_EQ(left.held, kHand);
  EXPECT_EQ(left.stick.x, 0);
  EXPECT_EQ(right.held, 0);
  EXPECT_EQ(right.stick.x, -Stick::kFull);
}

TEST_F(Playing, LosingFocusReleasesTheKeys) {
  down(SDL_SCANCODE_D);
  down(SDL_SCANCODE_LSHIFT);
  tick();
  SDL_Event event{};
  event.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST};
  controls.handle(event);
  const Intent intent = tick();
  EXPECT_EQ(intent.held, 0);
  EXPECT_EQ(intent.stick, Stick{});
}

TEST_F(Playing, TheKeyThatClosesAMenuDoesNotJump) {
  down(SDL_SCANCODE_LSHIFT);
  down(SDL_SCANCODE_SPACE);
  controls.forget_presses();
  const Intent intent = tick();
  EXPECT_EQ(intent.held, kHand);
  EXPECT_EQ(intent.tapped, 0);
}

TEST_F(Playing, TwoCommandsInOneTickBothArrive) {
  tap(SDL_SCANCODE_G);
  tap(SDL_SCANCODE_C);
  EXPECT_EQ(tick().command, Command::CyclePotion);
  EXPECT_EQ(tick().command, Command::CountDown);
  EXPECT_EQ(tick().command, Command::None);
}

TEST_F(Playing, AKeyMarksForAPartnerAndSwapsForALonePlayer) {
  tap(SDL_SCANCODE_Q);
  EXPECT_EQ(tick().command, Command::Mark);
  EXPECT_FALSE(controls.player(0).take_tap(Control::Swap));
  controls.set_company(Company::Alone);
  tap(SDL_SCANCODE_Q);
  EXPECT_EQ(tick().command, Command::None);
  EXPECT_TRUE(controls.player(0).take_tap(Control::Swap));
}

TEST_F(Playing, AToggledGripLastsFromOneTapToTheNext) {
  controls.prefer({.toggled_grip = true});
  tap(SDL_SCANCODE_LSHIFT);
  EXPECT_EQ(tick().held, kHand);
  EXPECT_EQ(tick().held, kHand);
  down(SDL_SCANCODE_LSHIFT);
  const Intent letting_go = tick();
  EXPECT_EQ(letting_go.held | letting_go.tapped, 0);
}

TEST_F(Playing, AssistsAndGripsLastUnderAMenu) {
  const Assists assists{.no_damage = true, .slowdown = 2};
  controls.prefer({.assists = assists});
  controls.set_players(1);
  down(SDL_SCANCODE_LSHIFT);
  down(SDL_SCANCODE_D);
  EXPECT_EQ(tick().assists, assists);
  up(SDL_SCANCODE_LSHIFT);
  const Intent resting = controls.player(0).resting_intent();
  EXPECT_EQ(resting.held, kHand);
  EXPECT_EQ(resting.stick, Stick{});
  EXPECT_EQ(resting.assists, assists);
}

TEST_F(Playing, TheMouseAimsOnlyWhileItsButtonIsHeld) {
  controls.player(0).point(5, -2);
  EXPECT_EQ(tick().aim, Aim{});
  controls.handle(test::click_event(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT));
  EXPECT_EQ(tick().aim, (Aim{20, -8}));
  controls.player(0).point(-100, 50);
  EXPECT_EQ(tick().aim, (Aim{-127, 64})) << "a far point keeps its direction";

  controls.handle(test::click_event(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT));
  controls.player(0).point(1, 1);
  const Intent sent = tick();
  EXPECT_EQ(sent.held, 0);
  EXPECT_EQ(sent.aim, (Aim{-127, 64}));

  tap(SDL_SCANCODE_R);
  const Intent by_key = tick();
  EXPECT_EQ(by_key.held, kTool);
  EXPECT_EQ(by_key.aim, Aim{});
}

TEST_F(Playing, TheRightStickReachesAndItsAimOutlastsItsSpring) {
  plug_in(first_pad);
  first_pad->lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
  const Intent aiming = tick();
  EXPECT_EQ(aiming.held, kTool);
  EXPECT_EQ(aiming.aim.x, kStickReachTiles * Aim::kStepsPerTile);
  first_pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, 0);
  EXPECT_EQ(tick().aim, aiming.aim);
}

TEST_F(Playing, PromptsShowTheDeviceLastTouched) {
  plug_in(first_pad);
  EXPECT_EQ(controls.labels(0)[Control::Jump], "A");
  tap(SDL_SCANCODE_D);
  EXPECT_EQ(controls.labels(0)[Control::Jump], "Space");
  tap(SDL_SCANCODE_LEFT);
  EXPECT_EQ(controls.labels(0)[Control::Jump], "/");
  EXPECT_EQ(controls.labels(0)[Control::Chat], "T");
  first_pad->lean(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  pump();
  EXPECT_EQ(controls.labels(0)[Control::Tool], "RT");
}

TEST_F(Playing, AReboundKeyWorksAndTheOldOneDoesNot) {
  Bindings bindings;
  ASSERT_TRUE(bindings.bind({Scheme::LeftKeys, Control::Jump}, 0, mouse_button(SDL_BUTTON_X1)));
  controls.set_bindings(bindings);
  down(SDL_SCANCODE_SPACE);
  EXPECT_EQ(tick().held, 0);
  controls.handle(test::click_event(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_X1));
  EXPECT_EQ(tick().held, kJump);
}

TEST_F(Playing, APadThatFallsOutLetsGoAndComesBackToItsPlayer) {
  controls.set_players(2);
  plug_in(first_pad);
  plug_in(second_pad);
  first_pad->set(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true);
  second_pad->lean(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  EXPECT_EQ(tick(1).held, kHand);
  EXPECT_EQ(tick(0).stick.x, -Stick::kFull);
  EXPECT_EQ(controls.labels(1)[Control::Hand], "RB");

  unplug(second_pad);
  EXPECT_EQ(last_signal->kind, Signal::Kind::PadInUseUnplugged);
  EXPECT_EQ(last_signal->player, 0U);
  EXPECT_EQ(tick(0).stick.x, 0);
  EXPECT_EQ(controls.labels(0)[Control::Hand], "Shift");

  plug_in(second_pad);
  second_pad->set(SDL_CONTROLLER_BUTTON_A, true);
  EXPECT_EQ(tick(0).held, kJump);
  EXPECT_EQ(tick(1).held, kHand);
}

TEST_F(Playing, TwoPadsComeBackToTheirPlayersInEitherOrder) {
  controls.set_players(2);
  plug_in(first_pad, "Red");
  plug_in(second_pad, "Blue");
  unplug(first_pad);
  unplug(second_pad);
  plug_in(second_pad, "Blue");
  plug_in(first_pad, "Red");
  EXPECT_EQ(owner_of(*first_pad), 1U);
  EXPECT_EQ(owner_of(*second_pad), 0U);
}

TEST_F(Playing, ANewPadTakesThePlaceOfOneThatWasSwappedAndLost) {
  controls.set_players(2);
  plug_in(first_pad, "Red");
  controls.exchange_pads();
  EXPECT_EQ(owner_of(*first_pad), 0U);
  unplug(first_pad);
  plug_in(first_pad, "Spare");
  EXPECT_EQ(owner_of(*first_pad), 0U);
}

TEST_F(Playing, AWoundRumblesOnlyTheWoundedPlayersPad) {
  controls.set_players(2);
  plug_in(first_pad);
  plug_in(second_pad);
  const Events events{{runner_entity(0), EventKind::Jumped}, {runner_entity(1), EventKind::Hurt}};
  const auto feel = [&](float strength) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      controls.rumble(seat, rumble_for(events, seat), strength);
    }
  };
  feel(0);
  EXPECT_EQ(first_pad->heavy_motor(), 0);
  feel(1);
  EXPECT_GT(first_pad->heavy_motor(), SDL_MAX_UINT16 / 2);
  EXPECT_EQ(second_pad->heavy_motor(), 0);
}

TEST(Axis, ReachesEveryStepAndRestsAtZero) {
  std::set<int> steps;
  std::int8_t step = 0;
  for (int raw = SDL_JOYSTICK_AXIS_MIN; raw <= SDL_JOYSTICK_AXIS_MAX; ++raw) {
    step = quantise_axis(static_cast<std::int16_t>(raw), step);
    steps.insert(step);
    ASSERT_EQ(quantise_axis(3000, step), 0);
  }
  EXPECT_EQ(steps, (std::set{-4, -3, -2, -1, 0, 1, 2, 3, 4}));
}

TEST(Axis, ATremblingThumbChangesNothing) {
  constexpr int kTremble = 2000;
  for (int raw = -30'000; raw <= 28'000; raw += 100) {
    const auto low = static_cast<std::int16_t>(raw);
    const auto high = static_cast<std::int16_t>(raw + kTremble);
    const std::int8_t settled = quantise_axis(high, quantise_axis(low, 0));
    ASSERT_EQ(quantise_axis(low, settled), settled) << raw;
  }
}

TEST(Solo, TheRunnerWhoIsLeftKeepsOnlyTheirGrips) {
  Solo solo;
  std::ignore = solo.steer({.stick = {4, 0}, .held = kJump | kHand | kUse});
  solo.swap();
  EXPECT_EQ(solo.steered(), 1U);
  EXPECT_EQ(solo.stance().held, kHand | kUse);
  EXPECT_EQ(solo.stance().stick, Stick{});
}

TEST(Solo, OnlyHandCarriesOverToTheOtherRunner) {
  Solo solo;
  const Intent everything{.held = kJump | kHand | kUse};
  std::ignore = solo.steer(everything);
  solo.swap();
  EXPECT_EQ(solo.steer(everything).held, kHand);
  EXPECT_EQ(solo.steer({}).held, 0);
  EXPECT_EQ(solo.steer({.held = kUse, .tapped = kUse}).held, kUse);
}

TEST(Solo, AKeptGripLastsUntilItsButtonIsPressedAndReleased) {
  Solo solo;
  std::ignore = solo.steer({.held = kHand, .tapped = kHand});
  solo.swap();
  std::ignore = solo.steer({.held = kHand});
  solo.swap();
  EXPECT_EQ(solo.steer({.held = kHand}).held, kHand);
  EXPECT_EQ(solo.steer({}).held, kHand);
  EXPECT_EQ(solo.steer({.held = kHand, .tapped = kHand}).held, kHand);
  EXPECT_EQ(solo.steer({}).held, 0);
}

}  // namespace
}  // namespace handfast::input
