#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/result.hpp"

// TOML as a flat list of entries. toml++ is slow to compile, so only toml_text.cpp includes it.

namespace handfast {

// It also bounds how deep a dotted key can nest.
constexpr std::size_t kMaxTomlLineBytes = 4096;

// The first stands for any other kind of value. A real number that is whole counts as an integer.
using TomlValue =
    std::variant<std::monostate, bool, std::int64_t, std::string, std::vector<std::string>>;

struct TomlEntry {
  std::string table;  // empty for a key at the top. Both are read in lower case.
  std::string key;
  TomlValue value;
  std::size_t line = 0;
};

// In the order of the text. An error begins with the line.
[[nodiscard]] Result<std::vector<TomlEntry>> read_toml(std::string_view text);

// The entries of a table must stand together, and those at the top first.
[[nodiscard]] std::string write_toml(std::span<const TomlEntry> entries);

// Sets these entries and keeps all the others. Comments and layout are kept too, unless a key must
// be added to a table that has no [header] of its own.
[[nodiscard]] Result<std::string> edit_toml(std::string text, std::span<const TomlEntry> changes);

}  // namespace handfast
