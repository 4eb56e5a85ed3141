#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/authoring/edit/grid.hpp"

// The tiles of terrain.tsx, by name and by the characters of a picture. These may refuse.

namespace handfast::edit {

class Legend {
 public:
  Legend();

  void define(std::string_view character, std::string_view tile_name);
  // The id of the tile with that character, or of [MATERIAL:]SHAPE, or nothing for an empty cell.
  // `material` is for one that names none.
  [[nodiscard]] std::optional<std::uint32_t> tile(std::string_view word,
                                                  std::string_view material = "stone") const;

 private:
  std::map<char, std::string> names_;
};

// The shape for a cell of a solid slope that fills a box of that size, or empty above the slope.
std::string_view shape_in_ramp(Cell cell, Cell size, bool rises);

}  // namespace handfast::edit
