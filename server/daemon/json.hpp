#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "common/base/result.hpp"

namespace handfast {

// A JSON value. nlohmann's header is slow to compile, so only json.cpp includes it.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Value =
      std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object>;

  static constexpr int kMaxDepth = 32;

  // No error repeats the text.
  [[nodiscard]] static Result<Json> parse(std::string_view text);

  Json() = default;
  Json(bool flag) : value_{flag} {}
  Json(std::integral auto number) : value_{static_cast<std::int64_t>(number)} {}
  Json(double number) : value_{number} {}
  Json(const char* words) : value_{std::string{words}} {}
  Json(std::string words) : value_{std::move(words)} {}
  Json(Array elements) : value_{std::move(elements)} {}
  Json(Object members) : value_{std::move(members)} {}

  // On one line, in ASCII.
  [[nodiscard]] std::string dump() const;

  [[nodiscard]] const Value& value() const { return value_; }
  template <typename T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&value_);
  }
  [[nodiscard]] bool is_null() const { return as<std::monostate>() != nullptr; }

  // These give null, "", false and nothing for a value of another kind.
  [[nodiscard]] const Json& operator[](std::string_view key) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_true() const;
  // Also from a string of digits, which is how Agones writes 64-bit numbers.
  [[nodiscard]] std::optional<std::int64_t> whole() const;
  // Also from a string, as a command line gives it.
  [[nodiscard]] std::optional<double> number() const;

 private:
  Value value_;
};

}  // namespace handfast
