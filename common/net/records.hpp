#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"
#include "common/net/keys.hpp"

// The small private text files in which both ends keep keys and tokens. The first line is
// "handfast KIND VERSION", and each other line is a record of fields between tabs.

namespace handfast {

using Record = std::vector<std::string>;

// A missing file has no records. Each record must have `fields` fields.
[[nodiscard]] Result<std::vector<Record>> read_records(const std::filesystem::path& path,
                                                       std::string_view kind, std::size_t fields);
[[nodiscard]] Result<> write_records(const std::filesystem::path& path, std::string_view kind,
                                     const std::vector<Record>& records);

// The one secret in such a file, which is made if it is missing and never replaced.
[[nodiscard]] Result<Key> lasting_secret(const std::filesystem::path& path, std::string_view kind);

}  // namespace handfast
