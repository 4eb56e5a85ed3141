#pragma once

#include <concepts>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "common/base/result.hpp"
#include "common/math/vec2.hpp"

// Prints what today's readers make of a release's files, a value or a few to a line. A later
// release may print more lines, but must keep those that a release has pinned.

namespace handfast::releases {

void print_saves(const std::filesystem::path& folder);
void print_server(const std::filesystem::path& folder);
void print_player(const std::filesystem::path& folder);
void print_designer(const std::filesystem::path& folder);
void print_exported_world(const std::filesystem::path& file);
void print_replay(const std::filesystem::path& file);
void print_conversation(const std::filesystem::path& file);

template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <typename T>
void print_word(const T& word) {
  if constexpr (std::same_as<T, Vec2>) {
    std::cout << word.x.raw << ',' << word.y.raw;
  } else if constexpr (std::same_as<T, Fixed>) {
    std::cout << word.raw;
  } else if constexpr (std::is_enum_v<T>) {
    std::cout << static_cast<int>(word);
  } else if constexpr (std::is_integral_v<T>) {
    std::cout << +word;
  } else {
    std::cout << word;
  }
}

void print(const auto& first, const auto&... rest) {
  print_word(first);
  ((std::cout << ' ', print_word(rest)), ...);
  std::cout << '\n';
}

}  // namespace handfast::releases
