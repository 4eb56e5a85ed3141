#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "client/app/profile/settings.hpp"

namespace handfast::app {

// The settings on disk. It writes only what has changed, into the file as that is by then, so a
// person's comments, unknown keys and another window's changes all stay. It never writes over a
// file that it cannot read.
class SettingsFile {
 public:
  static constexpr std::int64_t kVersion = 1;
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 10U;

  // Whatever cannot be read is at its default, and in problems().
  explicit SettingsFile(std::filesystem::path path);

  [[nodiscard]] const Settings& stored() const { return stored_; }
  // Each is one line that names the file.
  [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }
  [[nodiscard]] bool is_broken() const { return is_broken_; }

  [[nodiscard]] Result<> save(const Settings& settings);
  // Keeps a broken file under another name, which it returns, so that save() can make a new one.
  [[nodiscard]] Result<std::filesystem::path> start_afresh();

 private:
  std::filesystem::path path_;
  Settings stored_;
  std::vector<std::string> problems_;
  bool is_broken_ = false;
};

}  // namespace handfast::app
