#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "common/authoring/text.hpp"

namespace handfast::tiled {

// In the order in which a street's map is looked for.
constexpr auto kMapEndings = std::to_array<std::string_view>({".tmx", ".tmj", ".json"});

// In any letter case.
inline bool has_map_ending(const std::filesystem::path& file) {
  return std::ranges::count(kMapEndings, authoring::name_key(file.extension().string())) > 0;
}

}  // namespace handfast::tiled
