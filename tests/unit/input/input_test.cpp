#include <SDL.h>
#include <gtest/gtest.h>

#include <set>

#include "client/input/axis.hpp"
#include "client/input/controls.hpp"
#include "client/input/solo.hpp"
#include "client/ui/menu.hpp"

namespace handfast::input {
namespace {

constexpr Buttons kJump = bit(Button::Jump);
constexpr Buttons kHand = bit(Button::Hand);
constexpr Buttons kUse = bit(Button::Use);

SDL_Event key_event(SDL_EventType type, SDL_Scancode key) {
  SDL_Event event{};
  event.type = type;
  event.key.keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
  return event;
}

class WithSdl : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
  }
  static void TearDownTestSuite() { SDL_Quit(); }
};

class Playing : public WithSdl {
 protected:
  void down(SDL_Scancode key) { controls.handle(key_event(SDL_KEYDOWN, key)); }
  void up(SDL_Scancode key) { controls.handle(key_event(SDL_KEYUP, key)); }
  Intent tick(std::size_t player = 0) { return controls.player(player).take_intent(); }

  // Hands on the events of virtual pads alone: the machine may have real ones.
  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const bool real = event.type == SDL_CONTROLLERDEVICEADDED &&
                        SDL_JoystickIsVirtual(event.cdevice.which) == SDL_FALSE;
      if (!real) controls.handle(event);
    }
  }

  SDL_Joystick* plug_in() {
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    pump();
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
  }

  void unplug(SDL_Joystick* pad) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(pad)) continue;
      SDL_JoystickDetachVirtual(index);
      break;
    }
    pump();
  }

  void press(SDL_Joystick* pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    pump();
  }

  Controls controls;
};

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

TEST_F(Playing, EveryControlHasItsOwnLabel) {
  for (const Labels& labels :
       {key_labels(Side::Left), key_labels(Side::Right), pad_labels(SDL_CONTROLLER_TYPE_XBOX360),
        pad_labels(SDL_CONTROLLER_TYPE_PS4), pad_labels(SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO)}) {
    std::set<std::string> seen{""};
    for (std::size_t control = 0; control < kControlCount; ++control) {
      EXPECT_TRUE(seen.insert(labels[static_cast<Control>(control)]).second) << control;
    }
  }
}

TEST_F(Playing, APadThatFallsOutLetsGoAndComesBackToItsPlayer) {
  controls.set_players(2);
  SDL_Joystick* first = plug_in();
  SDL_Joystick* second = plug_in();
  press(first, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  pump();
  EXPECT_EQ(tick(1).held, kHand);
  EXPECT_EQ(tick(0).stick.x, -Stick::kFull);
  EXPECT_EQ(controls.labels(1)[Control::Hand], "RB");

  unplug(second);
  EXPECT_EQ(tick(0).stick.x, 0);
  EXPECT_EQ(controls.labels(0)[Control::Hand], "Shift");

  second = plug_in();
  press(second, SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(tick(0).held, kJump);
  EXPECT_EQ(tick(1).held, kHand);
  unplug(second);
  unplug(first);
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

class InAMenu : public WithSdl {
 protected:
  ui::Menu make_menu(std::optional<std::string> field = std::nullopt) {
    const auto item = [this](const char* label) {
      return ui::MenuItem{label, "", [this, label] { chosen += label; }};
    };
    return ui::Menu{{.field = std::move(field),
                     .items = {item("a"), item("b"), item("c")},
                     .back = [this] { chosen += "<"; }}};
  }

  static void send(ui::Menu& menu, const SDL_Event& event) {
    if (const ui::MenuAction action = menu.handle(event, {1280, 720})) action();
  }

  std::string chosen;
};

TEST_F(InAMenu, KeysWrapRoundAndGoBack) {
  ui::Menu menu = make_menu();
  for (const SDL_Scancode key : {SDL_SCANCODE_UP, SDL_SCANCODE_RETURN, SDL_SCANCODE_S,
                                 SDL_SCANCODE_SPACE, SDL_SCANCODE_ESCAPE}) {
    send(menu, key_event(SDL_KEYDOWN, key));
  }
  EXPECT_EQ(chosen, "ca<");
}

TEST_F(InAMenu, AStickMovesOneItemForEachLean) {
  ui::Menu menu = make_menu();
  SDL_Event event{};
  for (const Sint16 lean : std::to_array<Sint16>({25'000, 32'000, 19'000, 26'000, 0, 25'000})) {
    event.caxis = {
        .type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = lean};
    send(menu, event);
  }
  event.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A};
  send(menu, event);
  EXPECT_EQ(chosen, "c");
}

TEST_F(InAMenu, APastedAddressIsTidiedBoundedAndErasedByTheLetter) {
  ui::Menu menu = make_menu("old");
  SDL_SetClipboardText(" café\r\n");
  menu.paste();
  EXPECT_EQ(menu.page().field, "café");
  send(menu, key_event(SDL_KEYDOWN, SDL_SCANCODE_BACKSPACE));
  EXPECT_EQ(menu.page().field, "caf");

  SDL_SetClipboardText(std::string(100'000, 'x').c_str());
  menu.paste();
  EXPECT_EQ(menu.page().field, std::string(ui::Menu::kMaxFieldBytes, 'x'));
}

}  // namespace
}  // namespace handfast::input
