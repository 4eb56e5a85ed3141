#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Reading names and numbers as people type them.

#include "common/base/text.hpp"

namespace handfast::authoring {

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
