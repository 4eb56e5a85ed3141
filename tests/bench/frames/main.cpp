// What a frame costs, over a route. docs/look.md says what each figure means.

#include <epoxy/gl.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "client/app/film.hpp"
#include "client/app/window.hpp"
#include "client/bot/route.hpp"
#include "client/render/renderer.hpp"
#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "tests/bench/frames/gl_meter.hpp"
#include "tests/kit/playthrough.hpp"

namespace handfast::bench {
namespace {

constexpr const char* kProgram = "handfast-frames";
constexpr Ticks kLongestRoute = 300 * kTicksPerSecond;

struct Options {
  std::filesystem::path world;
  std::filesystem::path route;
  render::Quality quality = render::Quality::Low;
  app::Size size{1280, 720};
  int every = 10;
};

double milliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

struct Tally {
  double sum = 0;
  double most = 0;
  int count = 0;

  void add(double value) {
    sum += value;
    most = std::max(most, value);
    ++count;
  }
  void print(const char* name) const {
    std::printf("%-32s %7.2f  (at most %.2f, over %d frames)\n", name, sum / std::max(count, 1),
                most, count);
  }
};

// Offers a frame for each tick of the route, for as long as `show` wants more.
void play(const World& world, const Route& route,
          const std::function<bool(const render::Frame&)>& show) {
  const Object* start = world.find_object(route.start);
  Playthrough game{world,
                   start != nullptr ? start->id : world.start(),
                   {make_route_pilot(route, 1), make_route_pilot(route, 2)}};
  Events recent;
  for (Ticks played = 0; played < kLongestRoute && !game.is_done(); ++played) {
    const State previous = game.state();
    game.advance();
    recent.insert(recent.end(), game.events().begin(), game.events().end());
    std::erase_if(recent, [&](const Event& event) {
      return event.tick + render::kEventsShowFor < game.state().tick;
    });
    const bool more = show({.previous = &previous,
                            .current = &game.state(),
                            .fresh_events = game.events(),
                            .seconds = 1.0F / kTicksPerSecond,
                            .cut = played == 0,
                            .recent_events = recent,
                            .may_split = true});
    if (!more) return;
  }
}

// Holds the first picture, at 60 frames a second, until what is built ahead has all been uploaded.
void stock_the_rest(const World& world, const Route& route, render::Renderer& renderer,
                    const Options& options, GlMeter& meter) {
  const double began = milliseconds(CLOCK_MONOTONIC);
  Tally thread;
  meter = {.draws = false};
  play(world, route, [&](const render::Frame& frame) {
    while (renderer.is_stocking()) {
      const double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
      renderer.draw(frame, options.size.width, options.size.height);
      thread.add(milliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
      os::sleep_until(os::now() + kMicrosPerSecond / kTicksPerSecond);
    }
    return false;
  });
  std::printf("%-32s %7.0f\n", "the rest of the scenery, ms",
              milliseconds(CLOCK_MONOTONIC) - began);
  thread.print("  own thread, CPU ms");
  std::printf("%-32s %7d\n", "  uploads of static geometry", meter.static_uploads);
}

void measure(const World& world, const Route& route, render::Renderer& renderer,
             const Options& options) {
  GlMeter& meter = install_gl_meter();
  const auto draw = [&](const render::Frame& frame) {
    meter.draw_calls = 0;
    renderer.draw(frame, options.size.width, options.size.height);
  };
  // A software driver shades on our thread, so these laps keep the drawing from it.
  const auto dry_lap = [&](const char* name) {
    Tally thread;
    Tally calls;
    meter = {.draws = false};
    play(world, route, [&](const render::Frame& frame) {
      const double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
      draw(frame);
      if (!frame.cut) thread.add(milliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
      calls.add(meter.draw_calls);
      return true;
    });
    std::printf("%s\n", name);
    thread.print("  own thread, CPU ms");
    calls.print("  draw calls");
    std::printf("%-32s %7d\n", "  uploads of static geometry", meter.static_uploads);
  };
  stock_the_rest(world, route, renderer, options, meter);
  dry_lap("first lap");
  dry_lap("second lap");

  Tally process;
  meter = {};
  int ticks = 0;
  play(world, route, [&](const render::Frame& frame) {
    if (++ticks % options.every != 0) {
      renderer.advance(frame, options.size.width, options.size.height);
      return true;
    }
    const double before = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    draw(frame);
    glFinish();
    process.add(milliseconds(CLOCK_PROCESS_CPUTIME_ID) - before);
    return true;
  });
  process.print("whole process, CPU ms");
}

Result<> run(const Options& options) {
  const double began = milliseconds(CLOCK_MONOTONIC);
  auto loaded = load_world(options.world);
  if (!loaded) return fail(loaded.error());
  const auto world = std::make_shared<const World>(std::move(*loaded));
  const auto route = load_route(options.route);
  if (!route) return fail(route.error());
  if (auto fits = check_route(*route, *world); !fits) return fits;

  const auto window = app::Window::open(options.size, app::Window::Use::ContextOnly);
  if (!window) return fail(window.error());
  const auto film = app::Film::create(options.size);
  if (!film) return fail(film.error());
  auto renderer = render::Renderer::create(world, options.quality);
  if (!renderer) return fail(renderer.error());
  play(*world, *route, [&](const render::Frame& frame) {
    renderer->draw(frame, options.size.width, options.size.height);
    glFinish();
    return false;
  });
  std::printf("%s, %dx%d\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
              options.size.width, options.size.height);
  std::printf("%-32s %7.0f  (%.0f of CPU)\n", "first frame, ms",
              milliseconds(CLOCK_MONOTONIC) - began, milliseconds(CLOCK_PROCESS_CPUTIME_ID));
  measure(*world, *route, *renderer, options);
  return {};
}

}  // namespace
}  // namespace handfast::bench

int main(int argc, char** argv) {
  using namespace handfast;
  bench::Options options;
  cli::CommandLine line{bench::kProgram, "Measures what a frame costs while a route is played."};
  line.text("--world DIR", options.world, "The world.").required();
  line.text("--route FILE", options.route, "The route.").required();
  line.choice("--quality", options.quality,
              {{"low", render::Quality::Low}, {"high", render::Quality::High}}, "The preset.");
  line.integer("--width N", options.size.width, 1, 8192, "In pixels.");
  line.integer("--height N", options.size.height, 1, 8192, "In pixels.");
  line.integer("--every N", options.every, 1, 600, "Really draw one tick in this many.");
  if (const std::optional<int> status = line.parse(argc, argv)) return *status;
  const Result<> done = bench::run(options);
  return done ? 0 : cli::report(bench::kProgram, done.error());
}
