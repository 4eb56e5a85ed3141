#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "common/authoring/edit/clip.hpp"

namespace handfast::edit {

constexpr const char* kPaletteEnding = ".palette";
constexpr std::size_t kMaxPaletteBytes = std::size_t{16} << 20U;

// Something to paint with: a tile, an object, or any piece of a street.
struct Swatch {
  std::string label;
  Clip clip;
};

struct Palette {
  std::string title;
  std::vector<Swatch> swatches;
};

// Errors name the file and the line.
[[nodiscard]] Result<Palette> load_palette(const std::filesystem::path& file);
// Atomic.
[[nodiscard]] Result<> save_palette(const Palette& palette, const std::filesystem::path& file);

// Their files, by name. A folder that cannot be read has none.
std::vector<std::filesystem::path> palettes_in(const std::filesystem::path& folder);
// Those that come with the game.
std::vector<std::filesystem::path> shipped_palettes();

}  // namespace handfast::edit
