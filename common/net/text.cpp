#include "common/net/text.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "common/base/text.hpp"

namespace handfast {
namespace {

bool is_printable(char32_t code) {
  const auto among = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  const bool is_control = code < 0x20 || among(0x7F, 0x9F);
  const bool breaks_or_reverses_lines = among(0x2028, 0x202E) || among(0x2066, 0x2069);
  return !is_control && !breaks_or_reverses_lines && !among(0xD800, 0xDFFF) && code <= 0x10FFFF;
}

// The length of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastCode{0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<std::uint8_t>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) return is_printable(first) ? 1 : 0;
  if (length == 1 || length >= kLeastCode.size() || length > text.size()) return 0;

  char32_t code = first & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<std::uint8_t>(next);
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  return code >= kLeastCode[length] && is_printable(code) ? length : 0;
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result{trimmed(text)};
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    result += length == 0 ? "?" : text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

}  // namespace handfast
