#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>

#include "client/app/flow.hpp"
#include "common/os/clock.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/input/devices.hpp"

namespace handfast::app {

// A game's window without its picture, which hosts on loopback. What it cannot do throws.
class Sitting {
 public:
  explicit Sitting(const std::filesystem::path& home)
      : profile{{home / "config", home / "data"}},
        flow{options, profile, Content::load(options, profile).value(), nullptr} {}

  void send(const SDL_Event& event) { flow.handle(event, {1280, 800}); }
  void hold(SDL_Scancode key) { send(test::key_event(SDL_KEYDOWN, key)); }
  void tap(SDL_Scancode key) {
    hold(key);
    send(test::key_event(SDL_KEYUP, key));
  }

  void move_to(const std::string& label) {
    for (std::size_t moves = 0; !flow.menu().chosen()->label.starts_with(label); ++moves) {
      if (moves > page().items.size()) throw std::runtime_error{page().name + " lacks " + label};
      tap(SDL_SCANCODE_DOWN);
    }
  }

  void choose(std::initializer_list<const char*> labels) {
    for (const char* label : labels) {
      move_to(label);
      tap(SDL_SCANCODE_RETURN);
    }
  }

  void pause_and_choose(const char* label) {
    tap(SDL_SCANCODE_ESCAPE);
    choose({label});
  }

  // Offline, on a fake clock.
  void run(Ticks ticks) {
    for (Ticks tick = 0; tick < ticks; ++tick) flow.advance(clock += kMicrosPerSecond / 60);
  }

  void type(const std::string& text) {
    for (const char each : text) send(test::text_event({each}));
  }

  void join(const std::string& where) {
    choose({"Join"});
    type(where);
    tap(SDL_SCANCODE_RETURN);
  }

  [[nodiscard]] std::string invite() const { return flow.signpost().invite(); }
  [[nodiscard]] std::string address() const { return to_string(*flow.game().listening()); }
  [[nodiscard]] const ui::MenuPage& page() const { return flow.menu().page(); }
  [[nodiscard]] bool is_playing() const { return flow.is_in_game() && !flow.menu().is_open(); }
  [[nodiscard]] const State& state() const { return flow.game().session().current(); }
  [[nodiscard]] const Runner& own() const { return state().runners[*flow.game().seat_of(0)]; }

  Options options{.world = test::source_path("assets/worlds/yard"), .bind = "127.0.0.1", .port = 0};
  Profile profile;
  Flow flow;
  Micros clock = 0;
};

class Menus : public test::WithSdl {
 protected:
  // Online, on the real clock.
  bool comes(const std::function<bool()>& condition) {
    for (const Micros end = os::now() + test::kPatience; !condition() && os::now() < end;) {
      for (Sitting* sitting : {me.get(), guest.get()}) {
        if (sitting != nullptr) sitting->flow.advance(os::now());
      }
      os::sleep_for(4000);
    }
    return condition();
  }

  void pump() {
    poll([this](const SDL_Event& event) { me->send(event); });
  }

  void restart() {
    me.reset();
    me = std::make_unique<Sitting>(scratch / "me");
  }

  void bring_guest() { guest = std::make_unique<Sitting>(scratch / "guest"); }

  [[nodiscard]] std::string checkpoint() const {
    return me->flow.game().session().world()->object(me->state().progress.checkpoint).name;
  }

  test::Scratch scratch;
  std::unique_ptr<Sitting> me = std::make_unique<Sitting>(scratch / "me");
  std::unique_ptr<Sitting> guest;
};

}  // namespace handfast::app
