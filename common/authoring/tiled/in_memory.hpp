#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/map.hpp"

// The reader, for what is not in a file yet. Tilesets and templates still come from theirs.

namespace handfast::tiled {

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

// As if `file` held the text, which has no byte order mark. The file is not among the inputs.
Reading read_past_faults(const std::filesystem::path& file, std::string_view text);

struct LoneObject {
  Object object;
  std::vector<std::shared_ptr<const Tileset>> template_tilesets;  // kept for Object::tile
};

// As if it were on one of the map's layers.
[[nodiscard]] Result<LoneObject> read_object(const Element& element, const Map& map);

}  // namespace handfast::tiled
