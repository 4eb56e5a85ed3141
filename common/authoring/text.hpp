#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"

// Reading names and numbers as people type them.

namespace handfast::authoring {

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// Trimmed, with the empty ones left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Equal for "solid_top", " Solid Top" and "solidTop".
std::string name_key(std::string_view name);

// Finite, and written with a decimal point whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<bool> parse_flag(std::string_view text);

// With no trailing zeros.
std::string number_text(double number);

// In quotes, and cut short if it is long.
std::string quote(std::string_view text);

// Such as " (the nearest is 'crate')", or nothing if no names are known.
std::string nearest_hint(std::string_view name, std::span<const std::string_view> known);

}  // namespace handfast::authoring
