#include "client/app/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "common/os/clock.hpp"

namespace handfast::app {
namespace {

constexpr int kRateWithoutVsync = 240;

auto sdl_failure(const std::string& what) { return fail(what + ": " + SDL_GetError()); }

void set_hints() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Buttons go by position, as keys do.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

bool is_set(const char* variable) {
  const char* value = SDL_getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(Size size, Use use) {
  const bool driver_chosen = is_set("SDL_VIDEODRIVER");
  if (!driver_chosen && !is_set("WAYLAND_DISPLAY")) {
    // Looking for Wayland where there is none prints an error of its own.
    // A plain hint would give way even to an empty variable.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                            use == Use::Play ? "x11,KMSDRM,offscreen" : "x11,offscreen",
                            SDL_HINT_OVERRIDE);
  }
  set_hints();

  std::unique_ptr<Window> window{new Window};
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return sdl_failure("cannot open a window");
  if (use == Use::Play) {
    // SDL falls back to a driver that shows nothing, and the game would seem to hang.
    if (!has_display() && !driver_chosen) {
      return fail("cannot open a window: there is no display (is DISPLAY set?)");
    }
    // The keyboard is enough to play with, should this fail.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  }

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const Uint32 flags =
      use == Use::Play ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
  window->window_ = SDL_CreateWindow("Handfast", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                     size.width, size.height, SDL_WINDOW_OPENGL | flags);
  if (window->window_ == nullptr) return sdl_failure("cannot open a window");
  window->context_ = SDL_GL_CreateContext(window->window_);
  if (window->context_ == nullptr) return sdl_failure("the game needs OpenGL 3.3");

  SDL_StopTextInput();  // an input method would swallow the game's keys
  return window;
}

Window::~Window() {
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

Size Window::pixels() const {
  Size size;
  SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
  return size;
}

Size Window::points() const {
  Size size;
  SDL_GetWindowSize(window_, &size.width, &size.height);
  return size;
}

bool Window::is_minimised() const {
  return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

void Window::set_full_screen(bool full) {
  if (std::exchange(is_full_, full) == full) return;
  SDL_SetWindowFullscreen(window_, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::set_vsync(bool waits) {
  constexpr int kAdaptive = -1;  // a late frame tears, and does not wait for the next
  if (std::exchange(has_vsync_, waits) == waits) return;
  if (!waits || SDL_GL_SetSwapInterval(kAdaptive) != 0) SDL_GL_SetSwapInterval(waits ? 1 : 0);
}

void Window::present() {
  if (!is_minimised()) SDL_GL_SwapWindow(window_);

  // Vsync may be missing, or off while the window is covered. This keeps the loop from spinning
  // then, and is short enough never to make a working vsync miss a frame.
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
  int rate = mode.refresh_rate > 0 ? mode.refresh_rate : int{kTicksPerSecond};
  if (has_vsync_ == false && !is_minimised()) rate = std::max(rate, kRateWithoutVsync);
  os::sleep_until(presented_at_ + kMicrosPerSecond / rate * 7 / 8);
  presented_at_ = os::now();
}

bool has_display() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy";
}

}  // namespace handfast::app
