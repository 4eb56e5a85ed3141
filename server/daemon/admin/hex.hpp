#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

#include "common/base/bytes.hpp"

namespace handfast {

inline std::optional<Bytes> bytes_from_hex(std::string_view hex) {
  if (hex.size() % 2 != 0) return std::nullopt;
  Bytes bytes(hex.size() / 2);
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const char* const pair = hex.data() + 2 * index;
    if (std::from_chars(pair, pair + 2, bytes[index], 16).ptr != pair + 2) return std::nullopt;
  }
  return bytes;
}

}  // namespace handfast
