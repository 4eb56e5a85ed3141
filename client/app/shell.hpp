#pragma once

#include <SDL_events.h>

#include <optional>

#include "client/app/flow.hpp"
#include "client/app/frame_pacer.hpp"
#include "client/app/picture.hpp"
#include "client/app/window.hpp"
#include "client/audio/sound.hpp"

namespace handfast::app {

// Joins the flow to a real window and its sound, one frame at a time. All three must outlive it.
class Shell {
 public:
  Shell(const Options& options, Window& window, Flow& flow, Picture& picture);

  // Takes what has been pressed, moves the game on, and shows it. Returns how the program ends,
  // once it does.
  [[nodiscard]] std::optional<Result<>> run_frame();

 private:
  // The keys that work on every screen. Returns whether the event was one.
  bool handle_window_key(const SDL_Event& event);
  void follow_pointer(const SDL_Event& event);
  void apply_settings(Micros now);
  void play_sounds();

  Window& window_;
  Flow& flow_;
  Picture& picture_;
  audio::Sound sound_;
  FramePacer pacer_;
  std::optional<Micros> shown_at_;
  bool is_held_full_;  // by --fullscreen, until the player says otherwise
  bool was_set_full_;
  SDL_Point pointer_{};  // in points
  std::optional<Micros> pointed_at_;
};

}  // namespace handfast::app
