#pragma once

#include <SDL_video.h>

#include <memory>
#include <optional>

#include "client/app/options.hpp"
#include "common/base/result.hpp"
#include "common/base/time.hpp"

namespace handfast::app {

// Starts SDL, and keeps a window and its OpenGL context current. Whatever uses either must go
// first.
class Window {
 public:
  enum class Use : std::uint8_t { Play, ContextOnly };

  [[nodiscard]] static Result<std::unique_ptr<Window>> open(Size size, Use use);

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // These differ on a high-density display. Mouse events are in points.
  [[nodiscard]] Size pixels() const;
  [[nodiscard]] Size points() const;
  [[nodiscard]] bool is_minimised() const;
  // Both do nothing if it is so already.
  void set_full_screen(bool full);
  void set_vsync(bool waits);

  // Shows what was drawn, and returns when it is time to draw again.
  void present();

 private:
  Window() = default;

  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  bool is_full_ = false;
  std::optional<bool> has_vsync_;
  Micros presented_at_ = 0;
};

// Whether anybody could be looking at the window that is open.
[[nodiscard]] bool has_display();

}  // namespace handfast::app
