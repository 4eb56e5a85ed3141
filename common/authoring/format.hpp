#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/base/result.hpp"

namespace handfast::authoring {

enum class FormatMode : std::uint8_t { Rewrite, OnlyCheck };

struct Formatted {
  std::size_t files = 0;
  std::vector<std::filesystem::path> changed;  // or that would be
  std::vector<Error> faults;                   // each left its file alone
};

// A file, or every Tiled file in a folder and in those within it that are not hidden.
Formatted format_files(const std::filesystem::path& path, FormatMode mode);

}  // namespace handfast::authoring
