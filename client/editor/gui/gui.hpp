#pragma once

#include <SDL_events.h>
#include <SDL_mouse.h>
#include <imgui.h>

#include <array>
#include <deque>
#include <memory>

#include "client/app/options.hpp"
#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::editor {

// Dear ImGui, in the OpenGL context that is current.
//
// Its own SDL backend samples the mouse once a frame, so a slow frame merges a press, a drag and a
// release. This keeps events in order instead, and gives each press and release a frame to itself.
class Gui {
 public:
  // `density` is the display's pixels to a point.
  [[nodiscard]] static Result<std::unique_ptr<Gui>> create(float density);

  Gui(Bytes font, float density);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void take(const SDL_Event& event) { waiting_.push_back(event); }
  [[nodiscard]] bool has_waiting_input() const { return !waiting_.empty(); }
  // For when the releases will go to somebody else.
  void release_all();

  void begin(app::Size points, app::Size pixels, float seconds);
  // Draws over the bound framebuffer.
  void end();

 private:
  void feed();
  void show_cursor();

  Bytes font_;
  std::deque<SDL_Event> waiting_;
  std::array<SDL_Cursor*, ImGuiMouseCursor_COUNT> cursors_{};
};

[[nodiscard]] ImFont* small_font();
[[nodiscard]] ImFont* large_font();

}  // namespace handfast::editor
