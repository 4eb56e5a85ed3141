#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

// For those who write a designer's files back.

namespace handfast::tiled {

// With its byte order mark, so that an unchanged file can be given the same bytes.
[[nodiscard]] Result<std::string> read_exactly(const std::filesystem::path& file);

// Refuses a text that the reader would not take back, a file that someone else `has_changed`, and
// one that is read-only.
[[nodiscard]] Result<> check_writable(const std::filesystem::path& file, std::string_view text,
                                      bool has_changed);

}  // namespace handfast::tiled
