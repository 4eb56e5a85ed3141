#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "client/app/shell.hpp"
#include "common/os/clock.hpp"
#include "tests/e2e/desk.hpp"
#include "tests/unit/input/devices.hpp"

// A virtual pad exists only in the process that makes it. So here the game runs in the test's own,
// in a real window on Xvfb.

namespace handfast::test {
namespace {

class OnePad : public testing::Test {
 protected:
  void SetUp() override {
    SDL_setenv("DISPLAY", display.name().c_str(), 1);
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("XMODIFIERS", "", 1);
    SDL_setenv("MESA_SHADER_CACHE_DIR", home.path().c_str(), 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window = app::Window::open({Desk::kWidth, Desk::kHeight}, app::Window::Use::Play).value();
    picture.emplace(app::Picture::create(render::Quality::Low).value());
    flow.emplace(options, profile, app::Content::load(options, profile).value(), nullptr);
    shell.emplace(options, *window, *flow, *picture);
    pad.emplace();
    frame();
  }

  void frame() { ending = shell->run_frame(); }

  bool comes(const std::function<bool()>& condition) {
    for (const Micros end = os::now() + kPatience; !condition() && os::now() < end;) frame();
    return condition();
  }

  void press(SDL_GameControllerButton button) {
    for (const bool down : {true, false}) {
      pad->set(button, down);
      SDL_PumpEvents();
    }
    frame();
  }

  void choose(const std::string& label) {
    for (std::size_t moves = 0; flow->menu().chosen()->label != label; ++moves) {
      if (moves > flow->menu().page().items.size()) throw std::runtime_error{"no " + label};
      press(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    }
    press(SDL_CONTROLLER_BUTTON_A);
  }

  [[nodiscard]] const std::string& screen() const { return flow->menu().page().name; }
  [[nodiscard]] const Session& session() const { return flow->game().session(); }

  Display display;
  Scratch home;
  app::Options options{.bind = "127.0.0.1", .port = 0};
  app::Profile profile{{home / "config", home / "data"}};
  std::unique_ptr<app::Window> window;
  std::optional<app::Picture> picture;
  std::optional<app::Flow> flow;
  std::optional<app::Shell> shell;
  std::optional<VirtualPad> pad;
  std::optional<Result<>> ending;
};

TEST_F(OnePad, FromTheTitleToAHostedGameAndBack) {
  ASSERT_EQ(screen(), "title");
  choose("Host");
  choose("Your name");
  choose("Name");
  press(SDL_CONTROLLER_BUTTON_A);
  press(SDL_CONTROLLER_BUTTON_DPAD_UP);
  press(SDL_CONTROLLER_BUTTON_A);
  press(SDL_CONTROLLER_BUTTON_START);
  choose("Start a new game");
  ASSERT_TRUE(comes([&] { return screen() == "invitation"; }));
  choose("Copy the invite");
  const std::unique_ptr<char, void (*)(void*)> copied{SDL_GetClipboardText(), SDL_free};
  EXPECT_EQ(read_invite(copied.get()).value().addresses.at(0).host, "127.0.0.1");
  choose("Play on");
  ASSERT_TRUE(comes([&] { return flow->is_in_game() && !flow->menu().is_open(); }));
  ASSERT_TRUE(comes([&] { return session().name_of(0) == "q1"; }));
  EXPECT_EQ((*flow->hud_facts().labels[0])[input::Control::Jump], "A");

  const auto x = [&] { return session().current().runners[0].body.position.x; };
  const Fixed start = x();
  pad->lean(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(comes([&] { return x() > start + 1_fx; }));
  EXPECT_EQ(session().current().count(EventKind::Jumped), 0U) << "the menu's A was a jump too";

  pad.reset();
  ASSERT_TRUE(comes([&] { return screen() == "pause"; }));
  pad.emplace();
  frame();
  press(SDL_CONTROLLER_BUTTON_B);
  press(SDL_CONTROLLER_BUTTON_A);
  EXPECT_TRUE(comes([&] { return session().current().count(EventKind::Jumped) == 1; }));

  press(SDL_CONTROLLER_BUTTON_START);
  choose("Leave");
  ASSERT_EQ(screen(), "title");
  EXPECT_EQ(flow->menu().chosen()->label, "Continue");
  choose("Quit");
  EXPECT_TRUE(ending && ending->has_value());
}

}  // namespace
}  // namespace handfast::test

// Mesa keeps memory until the process ends, and by then has unloaded the code that would say so.
extern "C" int __lsan_is_turned_off() { return 1; }  // NOLINT(readability-identifier-naming)
