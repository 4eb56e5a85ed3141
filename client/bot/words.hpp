#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/base/result.hpp"
#include "common/base/text.hpp"

namespace handfast {

// The words of one phrase of a route, taken from the front. Keywords may be in any letter case.
class Words {
 public:
  // A name with spaces or punctuation in it goes in double quotes.
  explicit Words(std::string_view phrase);

  [[nodiscard]] bool is_empty() const { return next_ == words_.size(); }

  // Takes the next word if it is this keyword.
  bool take(std::string_view keyword);

  template <typename T>
  std::optional<T> take_one_of(std::initializer_list<std::pair<std::string_view, T>> choices) {
    for (const auto& [keyword, value] : choices) {
      if (take(keyword)) return value;
    }
    return std::nullopt;
  }

  std::optional<double> take_number();
  [[nodiscard]] Result<std::string> take_name(std::string_view what);

  // "expected WHAT, but found 'word'".
  [[nodiscard]] tl::unexpected<Error> expected(std::string_view what) const;

 private:
  struct Word {
    std::string text;
    bool is_quoted = false;
  };

  std::vector<Word> words_;
  std::size_t next_ = 0;
};

// Splits at each separator that is not inside double quotes.
std::vector<std::string_view> split_unquoted(std::string_view text, char separator);

}  // namespace handfast
