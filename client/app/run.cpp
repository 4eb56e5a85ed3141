#include "client/app/run.hpp"

#include <iomanip>
#include <sstream>

#include "client/app/film.hpp"
#include "client/app/flow.hpp"
#include "client/app/picture.hpp"
#include "client/app/shell.hpp"
#include "client/app/state_printer.hpp"
#include "client/app/window.hpp"
#include "common/os/stop.hpp"

namespace handfast::app {
namespace {

namespace fs = std::filesystem;

Result<> run_in_window(const Options& options, Window& window, Flow& flow, Picture& picture) {
  Shell shell{options, window, flow, picture};
  StatePrinter printer;
  while (!os::stop_requested()) {
    if (const std::optional<Result<>> ending = shell.run_frame()) return *ending;
    if (options.print_state) printer.print(flow);
  }
  return {};
}

// Where this frame is to be saved: nowhere, in the strip, as the last one, or both.
std::vector<fs::path> files_for(const Options& options, int frame) {
  std::vector<fs::path> files;
  if (!options.screenshot) return files;
  const fs::path& last = *options.screenshot;
  if (options.screenshot_every && frame % *options.screenshot_every == 0) {
    std::ostringstream name;
    name << last.stem().string() << '-' << std::setw(6) << std::setfill('0') << frame
         << last.extension().string();
    files.push_back(last.parent_path() / name.str());
  }
  if (frame == options.frames) files.push_back(last);
  return files;
}

Result<> run_frames(const Options& options, Flow& flow, Picture& picture) {
  constexpr Micros kFrame = kMicrosPerSecond / kTicksPerSecond;
  const auto film = Film::create(options.size);
  if (!film) return fail(film.error());
  StatePrinter printer;
  flow.advance(0);
  for (int frame = 1; frame <= *options.frames; ++frame) {
    if (os::stop_requested()) return fail("stopped before frame " + std::to_string(frame));
    flow.advance(frame * kMicrosPerSecond / kTicksPerSecond);
    if (options.print_state) printer.print(flow);

    // With no screenshot, the run can only be a measure of drawing, so every frame is drawn.
    const std::vector<fs::path> files = files_for(options, frame);
    auto done = options.screenshot && files.empty() ? picture.skip(flow, options.size, kFrame)
                                                    : picture.draw(flow, options.size, kFrame);
    for (const fs::path& file : files) {
      if (done) done = (*film)->save_png(file);
    }
    if (!done) return done;
  }
  return {};
}

}  // namespace

Result<> run(const Options& options) {
  os::catch_stop_signals();

  // Whatever can be refused is refused before a window flashes up.
  Profile profile{UserFolders::for_run(options)};
  auto content = Content::load(options, profile);
  if (!content) return fail(content.error());
  auto game = start_game(options, *content);
  if (!game) return fail(game.error());

  const auto window =
      Window::open(options.size, options.frames ? Window::Use::ContextOnly : Window::Use::Play);
  if (!window) return fail(window.error());
  auto picture = Picture::create(options.quality);
  if (!picture) return fail(picture.error());

  Flow flow{options, profile, std::move(*content), std::move(*game)};
  if (options.frames) return run_frames(options, flow, *picture);
  return run_in_window(options, **window, flow, *picture);
}

}  // namespace handfast::app
