#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast {

struct GameKey {
  std::string world;
  std::string room;

  auto operator<=>(const GameKey&) const = default;
};

struct SaveSummary {
  std::string world;
  std::string room;
  std::string place;          // the street of its checkpoint
  std::int64_t saved_at = 0;  // in seconds since 1970
};

// The database of a folder, which docs/hosting.md describes. Each call opens it afresh, so none
// minds what became of the file or the disk since the last. Errors have no path in them.
class SaveFile {
 public:
  static constexpr std::int64_t kVersion = 1;

  struct Write {
    GameKey key;
    Bytes save;
    std::string place;
    Bytes replaces;  // a row that holds anything else is left alone
    bool is_done = false;
    bool replaces_anything = false;
  };

  explicit SaveFile(const std::filesystem::path& folder) : path_{folder / "saves.sqlite"} {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // A missing file is a sound and empty one. Only write() makes it.
  [[nodiscard]] Result<> check() const;
  [[nodiscard]] Result<std::optional<Bytes>> read(const GameKey& key) const;
  [[nodiscard]] Result<std::vector<SaveSummary>> list() const;
  [[nodiscard]] Result<> erase(const GameKey& key) const;
  // To a file that does not exist yet.
  [[nodiscard]] Result<> copy_to(const SaveFile& other) const;
  // In one transaction. On success, it has set `is_done` in those that it wrote.
  [[nodiscard]] Result<> write(std::span<Write> writes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace handfast
