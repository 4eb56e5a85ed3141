// What the editor's frames cost on very large worlds. docs/editor.md says what each figure means.

#include <SDL_keyboard.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "client/app/film.hpp"
#include "client/app/window.hpp"
#include "client/editor/editor.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "tests/bench/editor/big_worlds.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::bench {
namespace {

using editor::Point;

constexpr const char* kProgram = "handfast-editor-frames";
constexpr app::Size kSize{1280, 800};
constexpr int kFrames = 40;

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double wall_milliseconds() { return static_cast<double>(os::now()) / 1e3; }

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Works the editor with the events that a mouse and a keyboard would send.
class Hand {
 public:
  explicit Hand(editor::Editor& worked) : editor_{worked} {}

  [[nodiscard]] editor::Studio& studio() const { return editor_.workspace()->studio(); }

  void point(Point at) {
    pointer_ = studio().view().to_screen(at);
    SDL_Event event{.motion = {.type = SDL_MOUSEMOTION,
                               .x = static_cast<int>(std::lround(pointer_.x)),
                               .y = static_cast<int>(std::lround(pointer_.y))}};
    editor_.take(event, kSize);
  }

  void button(Uint32 type) {
    SDL_Event event{.button = {.type = type,
                               .button = SDL_BUTTON_LEFT,
                               .clicks = 1,
                               .x = static_cast<int>(std::lround(pointer_.x)),
                               .y = static_cast<int>(std::lround(pointer_.y))}};
    editor_.take(event, kSize);
    catch_up();
  }

  void key(SDL_Keycode code, Uint32 type = SDL_KEYDOWN) {
    editor_.take({.key = {.type = type, .keysym = {SDL_GetScancodeFromKey(code), code}}}, kSize);
  }

  void frame() {
    static_cast<void>(editor_.wants_frame());
    editor_.draw(kSize, kSize);
    glFinish();
  }

  void catch_up() {
    do frame();
    while (!editor_.has_caught_up());
  }

  void settle() {
    studio().compile_now();
    do frame();
    while (editor_.workspace()->is_stirring());
  }

  // `act` is called before each frame, with its number.
  void measure(const char* name, const std::function<void(int)>& act, int frames = kFrames) {
    std::vector<double> own;
    std::vector<double> whole;
    for (int i = 0; i < frames; ++i) {
      const double own_before = thread_milliseconds();
      const double before = wall_milliseconds();
      act(i);
      frame();
      own.push_back(thread_milliseconds() - own_before);
      whole.push_back(wall_milliseconds() - before);
    }
    std::printf("| %s | %.1f | %.1f | %.0f | %.0f |\n", name, median(own), std::ranges::max(own),
                median(whole), std::ranges::max(whole));
    std::fflush(stdout);
  }

  // Fails if the drag changed nothing, since it would then have measured nothing.
  [[nodiscard]] Result<> measure_drag(const char* name, Point from, Point step) {
    settle();
    const std::uint64_t before = studio().project.revision();
    point(from);
    button(SDL_MOUSEBUTTONDOWN);
    measure(name, [&](int i) {
      const int row = i / 10;
      point(from + step * (1 + i % 10) - Point{0, 1} * row);
    });
    button(SDL_MOUSEBUTTONUP);
    if (studio().project.revision() >= before + kFrames / 2) return {};
    return fail(std::string{name} + " made too few edits: " + studio().desk.notice.text);
  }

  // The one in which the preview takes in the last edit, if it follows them.
  void measure_preview(const char* name) {
    studio().compile_now();
    os::sleep_for(kMicrosPerSecond / 2);
    measure(
        name, [](int /*frame*/) {}, 1);
  }

  [[nodiscard]] Result<> measure_play(const char* name) {
    settle();
    key(SDLK_F5);
    measure(
        name, [&](int /*frame*/) { catch_up(); }, 1);
    const bool has_begun = editor_.is_playing();
    key(SDLK_F5);
    catch_up();
    return has_begun ? Result<>{} : fail("it did not play: " + studio().desk.notice.text);
  }

 private:
  editor::Editor& editor_;
  ImVec2 pointer_;
};

Result<> work_on_street(Hand& hand) {
  editor::Studio& studio = hand.studio();
  editor::Viewport& view = studio.street_view;
  const auto pan = [&](int /*frame*/) { view.look_at(view.centre() + Point{1.5, 0}); };
  const auto look = [&](double scale, Point middle) {
    view.set_scale(scale);
    view.look_at(middle);
    hand.settle();
  };
  constexpr double kFloor = kBigStreetFloor;
  look(20, {1000, kFloor - 4});
  hand.measure("Street: panning", pan);
  look(8, {1000, kFloor + 10});
  hand.measure("Street: panning, at the most tiles", pan);
  look(0.33, {1000, 100});
  hand.measure("Street: all of it in sight", pan);

  look(20, {1000, kFloor - 4});
  studio.tool = editor::Tool::Brush;
  auto done = hand.measure_drag("Street: painting", {990.5, kFloor - 14.5}, {1, 0});
  studio.tool = editor::Tool::Select;
  if (done) done = hand.measure_drag("Street: moving a crate", {996, kFloor - 0.5}, {0.5, -0.25});
  if (done) hand.measure_preview("Street: the frame after an edit is compiled");
  return done.and_then([&] { return hand.measure_play("Street: F5, to the first frame of play"); });
}

Result<> work_on_plan(Hand& hand) {
  editor::Studio& studio = hand.studio();
  editor::Viewport& view = studio.plan_view;
  const auto pan = [&](int /*frame*/) { view.look_at(view.centre() + Point{1.5, 0}); };
  hand.settle();
  hand.measure("Plan: all of it in sight", pan);

  studio.choose_street("s512");
  const Point node = studio.project.street("s512")->line->figure.points[1];
  view.set_scale(4);
  view.look_at(node);
  hand.settle();
  hand.measure("Plan: panning", pan);
  view.look_at(node);
  return hand.measure_drag("Plan: dragging a node", node, {0, 1}).and_then([&] {
    hand.measure_preview("Plan: the frame after an edit is compiled");
    return hand.measure_play("Plan: F5, to the first frame of play");
  });
}

Result<> measure_world(const char* opening, Result<> (*make)(const std::filesystem::path&),
                       Result<> (*work)(Hand&)) {
  const test::Scratch scratch;
  SDL_setenv("XDG_DATA_HOME", scratch.path().c_str(), 1);
  SDL_setenv("XDG_CONFIG_HOME", scratch.path().c_str(), 1);
  if (auto made = make(scratch / "world"); !made) return made;
  auto gui = editor::Gui::create(1);
  if (!gui) return fail(gui.error());
  editor::Editor worked{std::move(*gui), render::suggested_quality()};
  Hand hand{worked};
  Result<> opened;
  hand.measure(
      opening, [&](int /*frame*/) { opened = worked.open(scratch / "world"); }, 1);
  return opened.and_then([&] { return work(hand); });
}

Result<> run() {
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 0);
  const auto window = app::Window::open(kSize, app::Window::Use::ContextOnly);
  if (!window) return fail(window.error());
  const auto film = app::Film::create(kSize);
  if (!film) return fail(film.error());
  std::printf(
      "%s\n\n| In ms | Own thread | at most | Whole frame | at most |\n|---|---|---|---|---|\n",
      reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  return measure_world("Street: opening it", make_big_street, work_on_street).and_then([] {
    return measure_world("Plan: opening it", make_big_plan, work_on_plan);
  });
}

}  // namespace
}  // namespace handfast::bench

int main(int argc, char** argv) {
  using namespace handfast;
  cli::CommandLine line{bench::kProgram,
                        "Times the editor on a 2,000x200 street and a plan of 1,000 streets."};
  if (const auto status = line.parse(argc, argv)) return *status;
  const Result<> outcome = bench::run();
  return outcome ? 0 : cli::report(bench::kProgram, outcome.error());
}
