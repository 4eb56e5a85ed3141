#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace handfast {

// Without blanks at either end, the no-break space among them.
inline std::string_view trimmed(std::string_view text) {
  constexpr std::array<std::string_view, 5> kBlanks{" ", "\t", "\r", "\n", "\u00A0"};
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

}  // namespace handfast
