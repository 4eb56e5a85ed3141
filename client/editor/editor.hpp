#pragma once

#include <SDL_events.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/editor/gui/gui.hpp"
#include "client/editor/play/trial.hpp"
#include "client/editor/worlds.hpp"

namespace handfast::editor {

// The whole editor, apart from its window. An OpenGL context must be current for all of its life.
class Editor {
 public:
  Editor(std::unique_ptr<Gui> gui, render::Quality quality);

  // A world's folder, its plan or a lone map. For a path with nothing at it, or an empty folder, it
  // offers to make a world there.
  [[nodiscard]] Result<> open(const std::filesystem::path& path);

  void take(const SDL_Event& event, app::Size points);
  // Does the work that needs no frame, and says whether one would show anything new.
  [[nodiscard]] bool wants_frame();
  // Into the bound framebuffer.
  void draw(app::Size points, app::Size pixels);

  [[nodiscard]] bool has_quit() const { return worlds_.has_quit(); }
  [[nodiscard]] bool is_playing() const { return trial_.is_running(); }
  // Whether the last frame shows all that has been pressed.
  [[nodiscard]] bool has_caught_up() const { return frames_owed_ == 0 || trial_.is_running(); }
  [[nodiscard]] std::string title() const;
  // Null if no world is open.
  [[nodiscard]] Workspace* workspace() const { return worlds_.open_one(); }

  // From the next frame on, it notes where its controls are.
  void prepare_reports() { is_reporting_ = true; }
  // What the last frame showed, as one line of JSON. docs/editor.md lists the keys.
  [[nodiscard]] std::string report() const;

 private:
  [[nodiscard]] Actions list_actions();
  [[nodiscard]] const Action* show_menus(const Actions& actions);
  void show_panels();
  void begin_trial(bool records);
  void run_trial(app::Size points, app::Size pixels);
  void end_trial();

  std::unique_ptr<Gui> gui_;
  Desk desk_;
  Palettes palettes_;
  Worlds worlds_;
  Trial trial_;

  int frames_owed_ = 1;
  Micros stirred_at_ = 0;
  Micros drawn_at_ = 0;
  bool had_notice_ = false;
  bool is_closing_ = false;
  bool is_reporting_ = false;
  Spots spots_;
  int pauses_ = 0;  // a script presses that key to learn when its other presses have arrived
};

}  // namespace handfast::editor
