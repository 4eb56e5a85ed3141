#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// The floating windows that a designer fills with swatches, and paints from.
class Palettes {
 public:
  void add_empty();
  [[nodiscard]] Result<> open(const std::filesystem::path& file);
  void ask_to_open(Desk& desk);
  // The items of its menu.
  void show_menu(Desk& desk);
  // New ones appear below that point.
  void show(Studio& studio, ImVec2 top_right);

  // The titles of those that have changed since they were saved.
  [[nodiscard]] std::vector<std::string> unsaved() const;
  // Each to its own file, or to a new one in the user's folder.
  [[nodiscard]] Result<> save_all();

 private:
  struct Window {
    edit::Palette palette;
    std::filesystem::path file;  // empty until it is saved; never one of the game's own
    int number = 0;
    std::string on_disk;  // the file's text, as it was read or written
    bool is_changed = false;
    bool is_closed = false;
    bool wants_focus = true;
  };

  static void show_contents(Studio& studio, Window& window);
  static void show_buttons(Studio& studio, Window& window);
  static void ask_to_save(Desk& desk, Window& window);
  static void ask_to_close(Desk& desk, Window& window);
  // Its own file, or a new one if it has none or another program has changed it.
  [[nodiscard]] static std::filesystem::path safe_file(const Window& window);
  [[nodiscard]] static Result<> save(Window& window, const std::filesystem::path& file);

  std::list<Window> windows_;  // dialogs refer to them
  int opened_ = 0;
};

}  // namespace handfast::editor
