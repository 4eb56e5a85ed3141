#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

#include "client/editor/studio.hpp"
#include "common/os/file_lock.hpp"

namespace handfast::editor {

// Sees that no work is lost: the designer's to a crash, or anybody else's to a save.
class Safekeeping {
 public:
  // Brings back whatever a crash left. The studio must outlive it.
  explicit Safekeeping(Studio& studio);
  Safekeeping(const Safekeeping&) = delete;
  Safekeeping& operator=(const Safekeeping&) = delete;
  // Keeps what is still unsaved, unless discard() was called.
  ~Safekeeping();

  // Call it a few times a second. Returns whether there is something new to show.
  bool update();
  [[nodiscard]] Result<> save();
  void discard() { is_discarded_ = true; }

  [[nodiscard]] bool has_unsaved_work();
  // Whether a crash at this moment would lose nothing.
  [[nodiscard]] bool is_kept() const { return file_ && kept_.key() == version() && kept_.value(); }

 private:
  // A save changes what is unsaved, but not the project's revision.
  using Version = std::pair<std::uint64_t, int>;

  [[nodiscard]] Version version() const { return {studio_.project.revision(), saves_}; }
  void recover();
  bool look_at_disk();
  void ask_about(const std::filesystem::path& file);

  Studio& studio_;
  std::unique_ptr<os::FileLock> lock_;
  std::optional<std::filesystem::path> file_;  // none if nothing can be kept
  Background<Version, Result<>> kept_;
  Micros looked_at_ = 0;
  int saves_ = 0;
  bool is_discarded_ = false;
  bool has_told_of_failure_ = false;
  std::optional<Version> counted_;
  bool has_unsaved_work_ = false;
};

}  // namespace handfast::editor
