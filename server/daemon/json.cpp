#include "server/daemon/json.hpp"

#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

namespace handfast {
namespace {

Json from_library(const nlohmann::json& node) {
  if (node.is_boolean()) return node.get<bool>();
  if (node.is_string()) return node.get<std::string>();
  if (node.is_number()) {
    const bool is_huge = node.is_number_unsigned() &&
                         node.get<std::uint64_t>() > std::numeric_limits<std::uint64_t>::max() / 2;
    if (node.is_number_float() || is_huge) return node.get<double>();
    return node.get<std::int64_t>();
  }
  if (node.is_array()) {
    Json::Array elements;
    for (const nlohmann::json& element : node) elements.push_back(from_library(element));
    return elements;
  }
  if (!node.is_object()) return {};
  Json::Object members;
  for (const auto& member : node.items()) {
    members.emplace_back(member.key(), from_library(member.value()));
  }
  return members;
}

nlohmann::json to_library(const Json& json) {
  return std::visit(
      [](const auto& value) -> nlohmann::json {
        using T = std::decay_t<decltype(value)>;
        if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else if constexpr (std::is_same_v<T, Json::Array>) {
          auto array = nlohmann::json::array();
          for (const Json& element : value) array.push_back(to_library(element));
          return array;
        } else if constexpr (std::is_same_v<T, Json::Object>) {
          auto object = nlohmann::json::object();
          for (const auto& member : value) object[member.first] = to_library(member.second);
          return object;
        } else {
          return value;
        }
      },
      json.value());
}

}  // namespace

Result<Json> Json::parse(std::string_view text) {
  struct TooDeep {};
  const auto limit_depth = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > kMaxDepth) throw TooDeep{};
    return true;
  };
  try {
    return from_library(nlohmann::json::parse(text, limit_depth));
  } catch (const TooDeep&) {
    return fail("it nests deeper than " + std::to_string(kMaxDepth));
  } catch (const nlohmann::json::parse_error& error) {
    return fail("it is not JSON, at byte " + std::to_string(error.byte));
  } catch (const nlohmann::json::out_of_range&) {
    return fail("it holds a number that is too large");
  }
}

std::string Json::dump() const {
  return to_library(*this).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

const Json& Json::operator[](std::string_view key) const {
  static const Json none;
  if (const auto* members = as<Object>()) {
    for (const auto& member : *members) {
      if (member.first == key) return member.second;
    }
  }
  return none;
}

std::string Json::text() const { return as<std::string>() != nullptr ? *as<std::string>() : ""; }

bool Json::is_true() const { return as<bool>() != nullptr && *as<bool>(); }

std::optional<double> Json::number() const {
  if (const auto* real = as<double>()) return *real;
  if (const auto* integer = as<std::int64_t>()) return static_cast<double>(*integer);
  const std::string digits = text();
  const char* const end = digits.data() + digits.size();
  double parsed = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, parsed);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return parsed;
}

std::optional<std::int64_t> Json::whole() const {
  if (const auto* number = as<std::int64_t>()) return *number;
  const std::string digits = text();
  std::int64_t number = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (read.ec != std::errc{} || read.ptr != digits.data() + digits.size()) return std::nullopt;
  return number;
}

}  // namespace handfast
