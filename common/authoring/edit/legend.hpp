#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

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

}  // namespace handfast::edit
