#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace handfast::os {

// What the file system notes about a file or a folder. Writing or replacing it changes its marks.
struct Stamp {
  std::array<std::int64_t, 4> marks{};
  // Times are kept coarsely, so another write soon after the last may leave the same marks.
  bool is_recent = false;
};

// Nothing if it is not there.
std::optional<Stamp> stamp_of(const std::filesystem::path& path);

std::optional<Stamp> stamp_of_this_program();

}  // namespace handfast::os
