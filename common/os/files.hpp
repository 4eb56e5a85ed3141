#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::os {

enum class Access : std::uint8_t { Everyone, OwnerOnly };

// Both refuse anything but a plain file of at most `max_bytes`. Errors name the path.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_bytes);
// The bytes as they are, less a leading UTF-8 byte order mark.
[[nodiscard]] Result<std::string> read_text(const std::filesystem::path& path,
                                            std::size_t max_bytes);

// After a crash the file is either the old one or the new one. Missing folders are made.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, ByteView bytes,
                                  Access access = Access::Everyone);
[[nodiscard]] Result<> write_text(const std::filesystem::path& path, std::string_view text,
                                  Access access = Access::Everyone);
// For a cache. It does not wait for the disk, so a power cut may leave the file damaged.
[[nodiscard]] Result<> write_expendable_file(const std::filesystem::path& path, ByteView bytes);

// From here on, growing a file past `ulimit -f` is a failed write, and not the end of the process.
void survive_file_size_limit();

}  // namespace handfast::os
