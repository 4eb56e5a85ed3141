#include "client/ui/menu.hpp"

#include <array>
#include <initializer_list>
#include <optional>
#include <string>

#include "client/ui/messages.hpp"
#include "tests/unit/input/devices.hpp"

namespace handfast::ui {
namespace {

constexpr std::size_t kMaxBytes = 20;

class InAMenu : public test::WithSdl {
 protected:
  MenuItem item(const char* label) {
    return {label, "", [this, label] { done += label; }};
  }

  void open_list() {
    menu.push([this] { return MenuPage{.items = {item("a"), item("b"), item("c")}}; });
  }

  void open_field(bool allows_spaces) {
    menu.push([this, allows_spaces] {
      MenuItem line = item("sent");
      line.field = Field{&typed, kMaxBytes, allows_spaces};
      return MenuPage{.items = {line, item("b")}};
    });
  }

  void send(const SDL_Event& event) { menu.handle(event, {1280, 720}); }

  void keys(std::initializer_list<SDL_Scancode> pressed) {
    for (const SDL_Scancode key : pressed) send(test::key_event(SDL_KEYDOWN, key));
  }

  void button(SDL_EventType type, int code) {
    SDL_Event event{};
    event.cbutton = {.type = type, .button = static_cast<Uint8>(code)};
    send(event);
  }

  void buttons(std::initializer_list<SDL_GameControllerButton> pressed) {
    for (const SDL_GameControllerButton code : pressed) {
      button(SDL_CONTROLLERBUTTONDOWN, code);
      button(SDL_CONTROLLERBUTTONUP, code);
    }
  }

  Menu menu;
  std::string done;
  std::string typed;
};

TEST_F(InAMenu, KeysWrapRoundAndBackKeepsThePlace) {
  open_list();
  keys({SDL_SCANCODE_UP, SDL_SCANCODE_RETURN});
  open_list();
  keys({SDL_SCANCODE_S, SDL_SCANCODE_SPACE, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_RETURN,
        SDL_SCANCODE_ESCAPE});
  EXPECT_EQ(done, "cbc");
  EXPECT_TRUE(menu.is_open()) << "the first page has nothing to go back to";
}

TEST_F(InAMenu, AStickMovesOneItemForEachLean) {
  open_list();
  SDL_Event event{};
  for (const Sint16 lean : std::to_array<Sint16>({25'000, 32'000, 19'000, 26'000, 0, 25'000})) {
    event.caxis = {
        .type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = lean};
    send(event);
  }
  buttons({SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(done, "c");
}

TEST_F(InAMenu, AHeldPadRepeatsUntilItIsLetGo) {
  int level = 0;
  menu.push([&] { return MenuPage{.items = {{.adjust = [&](int way) { level += way; }}}}; });
  button(SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  menu.update(0);
  menu.update(input::MenuInput::kRepeatsAfter - 1);
  EXPECT_EQ(level, 1);
  menu.update(input::MenuInput::kRepeatsAfter);
  menu.update(input::MenuInput::kRepeatsAfter + input::MenuInput::kRepeatsEvery);
  EXPECT_EQ(level, 3);
  button(SDL_CONTROLLERBUTTONUP, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  menu.update(kMicrosPerSecond);
  EXPECT_EQ(level, 3);
}

TEST_F(InAMenu, APastedAddressIsTidiedBoundedAndErasedByTheLetter) {
  typed = "old";
  open_field(false);
  SDL_Event paste = test::key_event(SDL_KEYDOWN, SDL_SCANCODE_V);
  paste.key.keysym.mod = KMOD_LCTRL;
  SDL_SetClipboardText(" café\r\n");
  send(paste);
  EXPECT_EQ(typed, "café");
  keys({SDL_SCANCODE_BACKSPACE});
  EXPECT_EQ(typed, "caf");

  SDL_SetClipboardText(std::string(100'000, 'x').c_str());
  send(paste);
  EXPECT_EQ(typed, std::string(kMaxBytes, 'x'));
}

TEST_F(InAMenu, TypingFindsTheFieldAndStaysPlainText) {
  open_field(true);
  keys({SDL_SCANCODE_DOWN});
  send(test::text_event("a\nb\xFF ñ"));
  keys({SDL_SCANCODE_S, SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN});
  EXPECT_EQ(typed, "a b? ñ");
  EXPECT_EQ(done, "sent");
}

TEST_F(InAMenu, APadTypesOnTheScreenKeyboard) {
  constexpr auto kPress = SDL_CONTROLLER_BUTTON_A;
  constexpr auto kUp = SDL_CONTROLLER_BUTTON_DPAD_UP;
  constexpr auto kDown = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
  constexpr auto kLeft = SDL_CONTROLLER_BUTTON_DPAD_LEFT;
  open_field(true);
  buttons({kPress, kPress, kPress, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_Y});
  buttons({kUp, kUp, kPress, kPress, kDown, kLeft, kPress});
  EXPECT_EQ(typed, "q é");
  EXPECT_EQ(done, "");
  buttons({kUp, kPress});
  EXPECT_EQ(done, "sent");
  EXPECT_FALSE(menu.cursor().keyboard);
}

TEST_F(InAMenu, ReboundKeysWorkItButNeverSpoilTyping) {
  using input::Control;
  input::Bindings bindings;
  bindings.assign({input::Scheme::LeftKeys, Control::MenuChoose},
                  {input::keyboard_key(SDL_SCANCODE_X)});
  bindings.assign({input::Scheme::LeftKeys, Control::MenuDown},
                  {input::keyboard_key(SDL_SCANCODE_RETURN)});
  bindings.assign({input::Scheme::Pad, Control::MenuChoose},
                  {input::pad_button(SDL_CONTROLLER_BUTTON_Y)});
  menu.set_bindings(bindings);
  open_list();
  keys({SDL_SCANCODE_DOWN, SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN, SDL_SCANCODE_X});
  buttons({SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_Y});
  EXPECT_EQ(done, "bb");
  open_field(true);
  keys({SDL_SCANCODE_X, SDL_SCANCODE_RETURN});
  EXPECT_EQ(done, "bbsent");
  EXPECT_EQ(input::menu_labels(std::nullopt, bindings).choose, "X");
}

TEST_F(InAMenu, ATriggerThatClosedItWorksAgainAtOnce) {
  input::Bindings bindings;
  bindings.assign({input::Scheme::Pad, input::Control::MenuChoose},
                  {input::pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)});
  menu.set_bindings(bindings);
  for (int pull = 0; pull < 2; ++pull) {
    menu.push([this] { return MenuPage{.items = {{"close", "", [this] { menu.close(); }}}}; });
    for (const Sint16 value : std::to_array<Sint16>({SDL_JOYSTICK_AXIS_MAX, 0})) {
      SDL_Event event{};
      event.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                     .axis = SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                     .value = value};
      send(event);
    }
    EXPECT_FALSE(menu.is_open()) << "pull " << pull;
  }
}

TEST_F(InAMenu, AJumpChoosesNothingOnAPageThatInterruptsPlayHoweverItIsBound) {
  using input::Control;
  const auto interrupt = [this] {
    menu.push([this] { return MenuPage{.items = {item("a")}, .interrupts_play = true}; });
  };
  interrupt();
  menu.update(0);
  menu.update(5 * kMicrosPerSecond);
  keys({SDL_SCANCODE_SPACE});
  buttons({SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(done, "");

  input::Bindings bindings;
  bindings.assign({input::Scheme::LeftKeys, Control::Jump},
                  {input::keyboard_key(SDL_SCANCODE_RETURN)});
  bindings.assign({input::Scheme::Pad, Control::MenuChoose},
                  {input::pad_button(SDL_CONTROLLER_BUTTON_Y)});
  menu.set_bindings(bindings);
  interrupt();
  keys({SDL_SCANCODE_RETURN});
  buttons({SDL_CONTROLLER_BUTTON_Y});
  EXPECT_EQ(done, "");
  keys({SDL_SCANCODE_SPACE});
  buttons({SDL_CONTROLLER_BUTTON_START});
  EXPECT_EQ(done, "aa");
  menu.update(10 * kMicrosPerSecond);
  keys({SDL_SCANCODE_RETURN});
  EXPECT_EQ(done, "aaa") << "the page names this key, so it works once the page has been seen";
}

TEST_F(InAMenu, ACaptureTakesEvenAMenusOwnButtonOrGivesUp) {
  std::optional<input::Actuator> taken;
  open_list();
  menu.push([&] { return MenuPage{.capture = [&](input::Actuator pressed) { taken = pressed; }}; });
  buttons({SDL_CONTROLLER_BUTTON_B});
  EXPECT_EQ(taken, input::pad_button(SDL_CONTROLLER_BUTTON_B));
  menu.update(0);
  EXPECT_TRUE(menu.page().capture);
  menu.update(kCapturePatience + 1);
  EXPECT_EQ(menu.page().items.size(), 3U);
}

TEST(Messages, KeepTheLastFewAsPlainText) {
  Messages messages;
  for (int line = 0; line < 100; ++line) messages.tell(std::to_string(line));
  messages.add({Role::Striker, "a\nb", "<b>%s</b>\x1B[2J"});
  EXPECT_EQ(messages.lines().size(), Messages::kMostKept);
  EXPECT_EQ(messages.lines().back().speaker, "a?b");
  EXPECT_EQ(messages.lines().back().text, "<b>%s</b>?[2J");
}

}  // namespace
}  // namespace handfast::ui
