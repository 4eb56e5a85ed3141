#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "client/editor/panels/palette_backup.hpp"
#include "client/editor/studio.hpp"

namespace handfast::editor {

// The floating windows that a designer fills with swatches, and paints from.
class Palettes {
 public:
  Palettes() = default;
  Palettes(const Palettes&) = delete;
  Palettes& operator=(const Palettes&) = delete;
  // Keeps those that are open and unsaved, for the next editor.
  ~Palettes();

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
  // Whatever is unsaved is given up.
  void close_all();

  // Opens those that an editor left unsaved, by crashing or being stopped.
  void recover(Desk& desk);
  // Call it a few times a second. Returns whether there is something new to show.
  bool keep_unsaved(Desk& desk);
  // Whether a crash at this moment would lose nothing.
  [[nodiscard]] bool are_kept() const;

 private:
  struct Window {
    edit::Palette palette;
    std::filesystem::path file;  // empty until it is saved; never one of the game's own
    int number = 0;
    std::string on_disk;  // the file's text, as it was read or written
    int edits = 0;
    int saved_edits = 0;
    bool is_closed = false;
    bool wants_focus = true;
    PaletteBackup::Ptr backup;  // only while it is unsaved

    [[nodiscard]] bool is_unsaved() const { return edits != saved_edits && !is_closed; }
  };

  static void show_contents(Studio& studio, Window& window);
  static void show_buttons(Studio& studio, Window& window);
  static void ask_to_save(Desk& desk, Window& window);
  static void ask_to_close(Desk& desk, Window& window);
  // Its own file, or a new one if it has none or another program has changed it.
  [[nodiscard]] static std::filesystem::path safe_file(const Window& window);
  [[nodiscard]] static Result<> save(Window& window, const std::filesystem::path& file);
  // Makes, renews or removes its backup.
  [[nodiscard]] static Result<> back_up(Window& window);

  std::list<Window> windows_;  // dialogs refer to them
  int opened_ = 0;
  bool has_told_of_failure_ = false;
};

}  // namespace handfast::editor
