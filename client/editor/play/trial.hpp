#pragma once

#include <SDL_events.h>

#include <memory>
#include <optional>
#include <string>

#include "client/app/options.hpp"
#include "client/editor/studio.hpp"
#include "client/ui/hud.hpp"

namespace handfast::editor {

// Plays the unsaved work in the editor's window, as the game would, with the player's own controls.
// Nothing of it is saved.
class Trial {
 public:
  explicit Trial(render::Quality quality);
  ~Trial();

  // From that point of the open street.
  [[nodiscard]] Result<> play(Studio& studio, Point from);
  // From the checkpoint that is nearest to that point, since that is where a route can begin.
  [[nodiscard]] Result<> record(Studio& studio, Point from);
  // After a recording, it asks what to call the route.
  void stop(Studio& studio);

  [[nodiscard]] bool is_running() const;
  [[nodiscard]] bool is_recording() const;
  // These are for while it runs.
  void handle(const SDL_Event& event, app::Size points);
  // Into the bound framebuffer. Returns whether the play goes on.
  [[nodiscard]] Result<bool> run_frame(app::Size points, app::Size pixels);
  [[nodiscard]] const State& state() const;
  [[nodiscard]] ui::HudFacts hud_facts() const;
  [[nodiscard]] Seat steered() const;

 private:
  struct Stage;

  render::Quality quality_;
  std::unique_ptr<Stage> stage_;  // from the first play on
};

}  // namespace handfast::editor
