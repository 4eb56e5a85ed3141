#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "common/authoring/edit/project.hpp"
#include "common/authoring/edit/tilesets.hpp"

// Commands on tiles. `layer` is an index into MapFile::layers(), and the gid 0 erases. Cells
// outside a map that is not infinite are passed over.

namespace handfast::edit {

struct Dab {
  Cell cell;
  Gid gid = 0;
};

[[nodiscard]] Result<> paint(Project& project, std::string_view map, std::size_t layer,
                             std::span<const Dab> dabs);
// Every cell on the line, so that a fast stroke leaves no gaps.
[[nodiscard]] Result<> paint_line(Project& project, std::string_view map, std::size_t layer,
                                  Cell from, Cell to, Gid gid);
[[nodiscard]] Result<> fill(Project& project, std::string_view map, std::size_t layer, CellBox box,
                            Gid gid);
// The cells like this one that touch it side by side, within the map's bounds.
[[nodiscard]] Result<> flood(Project& project, std::string_view map, std::size_t layer, Cell from,
                             Gid gid);

// The gid to paint that tile with. The map gains its tileset if need be.
[[nodiscard]] Result<Gid> use_tile(Project& project, std::string_view map, const TileRef& tile);
// On top of the others. Returns its index.
[[nodiscard]] Result<std::size_t> add_layer(Project& project, std::string_view map, LayerKind kind,
                                            std::string_view name);

}  // namespace handfast::edit
