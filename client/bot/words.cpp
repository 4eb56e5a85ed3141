#include "client/bot/words.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace handfast {
namespace {

constexpr std::string_view kBlanks = " \t\r";

}  // namespace

Words::Words(std::string_view phrase) {
  for (phrase = trimmed(phrase); !phrase.empty(); phrase = trimmed(phrase)) {
    const bool is_quoted = phrase.front() == '"';
    if (is_quoted) phrase.remove_prefix(1);
    const std::size_t end =
        std::min(phrase.find_first_of(is_quoted ? "\"" : kBlanks), phrase.size());
    words_.push_back({std::string{phrase.substr(0, end)}, is_quoted});
    phrase.remove_prefix(std::min(end + 1, phrase.size()));
  }
}

bool Words::take(std::string_view keyword) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  if (is_empty() || words_[next_].is_quoted) return false;
  if (!std::ranges::equal(words_[next_].text, keyword, {}, lower)) return false;
  ++next_;
  return true;
}

std::optional<double> Words::take_number() {
  if (is_empty()) return std::nullopt;
  std::string_view text = words_[next_].text;
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  ++next_;
  return value;
}

Result<std::string> Words::take_name(std::string_view what) {
  if (is_empty() || words_[next_].text.empty()) return expected(what);
  return words_[next_++].text;
}

tl::unexpected<Error> Words::expected(std::string_view what) const {
  constexpr std::size_t kShown = 60;
  const std::string found =
      is_empty() ? "nothing" : "'" + words_[next_].text.substr(0, kShown) + "'";
  return fail("expected " + std::string{what} + ", but found " + found);
}

std::vector<std::string_view> split_unquoted(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    is_quoted = text[i] == '"' ? !is_quoted : is_quoted && text[i] != '\n';
    if (text[i] != separator || is_quoted) continue;
    parts.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  parts.push_back(text.substr(start));
  return parts;
}

}  // namespace handfast
