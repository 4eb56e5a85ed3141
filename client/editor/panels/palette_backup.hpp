#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "client/editor/background.hpp"
#include "common/authoring/edit/palette.hpp"
#include "common/os/file_lock.hpp"

namespace handfast::editor {

// The file in which one unsaved palette outlasts a crash. Its lock tells the file of an editor that
// is still running from one that was left behind.
class PaletteBackup {
 public:
  using Ptr = std::unique_ptr<PaletteBackup>;

  // Under a name that no other has. Nothing is written yet.
  [[nodiscard]] static Result<Ptr> create();
  [[nodiscard]] static std::vector<Ptr> left_behind();
  PaletteBackup(std::filesystem::path file, std::unique_ptr<os::FileLock> lock);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  // Writes on another thread, so call it until holds(). `edits` tells one version from the next.
  void keep(int edits, const edit::Palette& palette);
  // Waits for that, and returns how it went.
  [[nodiscard]] Result<> keep_now(int edits, const edit::Palette& palette);
  [[nodiscard]] bool holds(int edits) const { return written_.key() == edits && written_.value(); }
  [[nodiscard]] const Result<>& last_write() const { return written_.value(); }
  void remove();

 private:
  std::filesystem::path file_;
  std::unique_ptr<os::FileLock> lock_;
  Background<int, Result<>> written_;  // after the lock, which must outlast its work
};

}  // namespace handfast::editor
