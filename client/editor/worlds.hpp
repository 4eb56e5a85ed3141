#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "client/editor/workspace.hpp"

namespace handfast::editor {

// Which world is open, and the questions that lead from one to the next.
class Worlds {
 public:
  Worlds(Desk& desk, Palettes& palettes, render::Quality quality)
      : desk_{desk}, palettes_{palettes}, quality_{quality} {}

  // Null if none is open.
  [[nodiscard]] Workspace* open_one() const { return open_.get(); }
  [[nodiscard]] bool has_quit() const { return has_quit_; }

  // These two take effect at the next settle(), when no panel is using the old one.
  [[nodiscard]] Result<> open(const std::filesystem::path& path);
  [[nodiscard]] Result<> create(const std::filesystem::path& folder);
  void settle();

  void ask_for_new(const std::filesystem::path& folder = {});
  void ask_to_open();
  void ask_to_export();
  void ask_to_quit();
  void add_actions(Actions& actions);
  // What stands in for the panels while no world is open.
  void show_welcome(float top, float bottom);

 private:
  // Calls `then` at once if nothing would be lost.
  void ask_about_unsaved(bool counts_palettes, const std::function<void()>& then);

  Desk& desk_;
  Palettes& palettes_;
  render::Quality quality_;
  std::unique_ptr<Workspace> open_;
  std::optional<edit::Project> next_;
  bool may_discard_ = false;  // the open one's unsaved work, if it is closed
  bool has_quit_ = false;
};

}  // namespace handfast::editor
