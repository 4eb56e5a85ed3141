#include "common/authoring/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/base/utf8.hpp"

namespace handfast::authoring {
namespace {

constexpr std::size_t kMaxQuotedBytes = 100;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (const auto part = trimmed(text.substr(start, end - start)); !part.empty()) {
      parts.push_back(part);
    }
    start = end + 1;
  }
  return parts;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (const char letter : trimmed(name)) {
    if (letter == ' ' || letter == '_' || letter == '-') continue;
    key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return key;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

std::optional<bool> parse_flag(std::string_view text) {
  if (const auto number = parse_number(text)) {
    return *number == 0 || *number == 1 ? std::optional{*number == 1} : std::nullopt;
  }
  const std::string word = name_key(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::string number_text(double number) {
  constexpr int kDigits = 6;
  std::array<char, 32> buffer{};
  const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                     std::chars_format::general, kDigits);
  return {buffer.data(), written.ptr};
}

std::string quote(std::string_view text) {
  if (text.size() <= kMaxQuotedBytes) return "'" + std::string{text} + "'";
  std::size_t cut = kMaxQuotedBytes;
  while (cut > 0 && continues_letter(text[cut])) --cut;
  return "'" + std::string{text.substr(0, cut)} + "...'";
}

std::string nearest_hint(std::string_view name, std::span<const std::string_view> known) {
  if (known.empty()) return {};
  const std::string key = name_key(name.substr(0, kMaxQuotedBytes));
  const auto distance = [&](std::string_view other) { return edit_distance(key, name_key(other)); };
  return " (the nearest is " + quote(*std::ranges::min_element(known, {}, distance)) + ")";
}

}  // namespace handfast::authoring
