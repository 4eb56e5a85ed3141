#include <SDL.h>

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <utility>

#include "client/app/window.hpp"
#include "client/editor/editor.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/files.hpp"
#include "common/os/stop.hpp"

namespace handfast::editor {
namespace {

constexpr const char* kProgram = "handfast-editor";
constexpr app::Size kLeastSize{1024, 600};
// How soon an idle editor sees that work on another thread is done.
constexpr int kIdleMilliseconds = 40;

struct Options {
  std::optional<std::filesystem::path> world;
  app::Size size{1280, 800};
  std::optional<render::Quality> quality;
  bool print_state = false;
};

std::optional<int> parse_options(int argc, const char* const* argv, Options& options) {
  cli::CommandLine line{kProgram, "Makes and edits Handfast worlds."};
  line.text("DIR", options.world,
            "A world's folder, its plan or a lone map. A new folder becomes a new world.");
  line.integer("--width N", options.size.width, kLeastSize.width, 16384, "The window's width.");
  line.integer("--height N", options.size.height, kLeastSize.height, 16384, "The window's height.");
  line.choice("--quality", options.quality,
              {{"low", render::Quality::Low}, {"high", render::Quality::High}},
              "Of the preview and of play. It is low where OpenGL draws in software.");
  line.flag("--print-state", options.print_state,
            "Print what the window shows as a line of JSON whenever that changes.");
  return line.parse(argc, argv);
}

void run_frames(const Options& options, app::Window& window, Editor& editor) {
  SDL_Window* handle = SDL_GL_GetCurrentWindow();
  SDL_SetWindowMinimumSize(handle, kLeastSize.width, kLeastSize.height);
  std::string title;
  std::string report;
  while (!os::stop_requested()) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) editor.take(event, window.points());
    const bool is_wanted = editor.wants_frame();
    if (editor.has_quit()) return;
    if (!is_wanted) {
      SDL_WaitEventTimeout(nullptr, kIdleMilliseconds);
      continue;
    }
    editor.draw(window.points(), window.pixels());
    window.present();
    if (std::exchange(title, editor.title()) != title) SDL_SetWindowTitle(handle, title.c_str());
    if (!options.print_state || !editor.has_caught_up()) continue;
    if (std::exchange(report, editor.report()) != report) std::cout << report << std::endl;
  }
}

Result<> run(const Options& options) {
  os::catch_stop_signals();
  os::survive_file_size_limit();
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  const auto opened = app::Window::open(options.size, app::Window::Use::Play);
  if (!opened) return fail(opened.error());
  app::Window& window = **opened;
  window.set_vsync(true);
  SDL_StartTextInput();

  auto gui = Gui::create(static_cast<float>(window.pixels().width) /
                         static_cast<float>(window.points().width));
  if (!gui) return fail(gui.error());
  Editor editor{std::move(*gui), options.quality.value_or(render::suggested_quality())};
  if (options.print_state) editor.prepare_reports();
  if (options.world) {
    if (auto found = editor.open(*options.world); !found) return found;
  }
  run_frames(options, window, editor);
  return {};
}

}  // namespace
}  // namespace handfast::editor

int main(int argc, char** argv) {
  using namespace handfast;
  editor::Options options;
  if (const auto status = editor::parse_options(argc, argv, options)) return *status;
  const Result<> outcome = editor::run(options);
  return outcome ? 0 : cli::report(editor::kProgram, outcome.error());
}
