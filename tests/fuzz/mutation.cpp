#include "tests/fuzz/mutation.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <string>

#include "tests/fuzz/parts.hpp"

namespace handfast::fuzz {
namespace {

constexpr std::int32_t kTile = 1 << 16;
constexpr std::int32_t kMost = std::numeric_limits<std::int32_t>::max();
constexpr auto kOddWords = std::to_array<std::int32_t>(
    {0, 1, -1, 2, 255, 256, kTile - 1, kTile, -kTile, 64 * kTile, -64 * kTile, 1'000 * kTile,
     10'000 * kTile, kMost / 2, kMost - 2'000, kMost, -kMost, -kMost - 1});
constexpr std::string_view kOddNumbers =
    "0 1 -1 2 7 0.5 0.001 1e-9 1e-320 64 255 256 1000 9999 32767 32768 -32768 65535 65536 320000 "
    "99999999 -99999999 2147483647 2147483648 -2147483648 4294967295 4294967296 1e18 1e308 -1e308 "
    "9223372036854775807 -9223372036854775808 18446744073709551615 nan inf";
constexpr std::string_view kDigits = "0123456789.-";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_";

std::size_t below(std::size_t count, Random& random) {
  return count == 0 ? 0 : random.next() % count;
}

// A run of those characters, from about a random place on. It may be empty.
std::string_view any_run(std::string_view text, std::string_view of, Random& random) {
  const std::size_t inside = text.find_first_of(of, below(text.size(), random));
  if (inside == std::string_view::npos) return text.substr(0, 0);
  const std::size_t first = text.find_last_not_of(of, inside) + 1;
  return text.substr(first, text.find_first_not_of(of, inside) - first);
}

// With its line break.
std::string_view any_line(std::string_view text, Random& random) {
  const std::size_t first = text.rfind('\n', below(text.size(), random)) + 1;
  const std::size_t last = text.find('\n', first);
  return last == std::string_view::npos ? text.substr(first) : text.substr(first, last + 1 - first);
}

void mutate_text(Bytes& input, Random& random) {
  const std::string_view text = text_of(input);
  const auto put = [&](std::string_view old, std::string_view fresh) {
    const auto at = static_cast<std::size_t>(old.data() - text.data());
    input = bytes_of(std::string{text}.replace(at, old.size(), fresh));
  };
  const std::string_view number = any_run(text, kDigits, random);
  const std::string_view word = any_run(text, kLetters, random);
  const std::string_view line = any_line(text, random);
  switch (random.between(0, 6)) {
    case 0:
    case 1: return put(number, any_run(kOddNumbers, "0123456789.-einaf", random));
    case 2: return put(number, std::to_string(random.between(-40, 400)));
    case 3: return put(number, any_run(text, kDigits, random));
    case 4: return put(word, any_run(text, kLetters, random));
    case 5: return put(line, {});
    default: return put(line.substr(0, 0), any_line(text, random));
  }
}

// In place, since FlatBuffers' offsets would not survive a shift.
void mutate_word(Bytes& part, Random& random) {
  std::uint32_t word = 0;
  const std::size_t words = part.size() / sizeof word;
  if (words == 0) return;
  // Counted from the end, as a part may begin with a head of any length.
  const auto any_word = [&] {
    return &part[part.size() - (below(words, random) + 1) * sizeof word];
  };
  std::uint8_t* const at = any_word();
  std::memcpy(&word, random.percent(20) ? any_word() : at, sizeof word);
  switch (random.between(0, 4)) {
    case 0:
    case 1: word = static_cast<std::uint32_t>(kOddWords[below(kOddWords.size(), random)]); break;
    case 2: word += static_cast<std::uint32_t>(random.between(-3, 3)); break;
    case 3: word += static_cast<std::uint32_t>(random.between(-16, 16) * kTile / 2); break;
    default: word ^= 1U << below(32, random);
  }
  std::memcpy(at, &word, sizeof word);
}

}  // namespace

void mutate(Bytes& input, bool is_text, Random& random) {
  if (input.empty()) return;
  if (random.percent(10)) {
    input[below(input.size(), random)] = static_cast<std::uint8_t>(random.next());
    return;
  }
  if (is_text && random.percent(95)) return mutate_text(input, random);

  std::vector<Bytes> parts = parts_of(input);
  const auto any_part = [&] {
    return parts.begin() + static_cast<std::ptrdiff_t>(below(parts.size(), random));
  };
  if (!is_text && random.percent(85)) {
    // The longer of two, which favours the parts that have more to change.
    const auto [one, other] = std::array{any_part(), any_part()};
    mutate_word(one->size() > other->size() ? *one : *other, random);
  } else if (random.percent(50)) {
    parts.erase(any_part());
  } else {
    const Bytes copy = *any_part();
    parts.insert(any_part() + 1, copy);
  }
  input = joined(parts);
}

}  // namespace handfast::fuzz
