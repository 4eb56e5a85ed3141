#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/toml/toml_text.hpp"

namespace handfast {

// A file that says `version = N` at its top. One that does not is taken to be version 1.
struct TomlFile {
  bool exists = false;
  std::string text;
  std::vector<TomlEntry> entries;  // all but the version

  // One that is missing reads as empty. Errors name the path, and a later version is one.
  [[nodiscard]] static Result<TomlFile> read(const std::filesystem::path& path,
                                             std::size_t max_bytes, std::int64_t latest_version);
};

// Renames the file to NAME.broken, or NAME.broken-2 and so on, and returns that path.
[[nodiscard]] Result<std::filesystem::path> set_aside(const std::filesystem::path& path);

}  // namespace handfast
