#pragma once

#include <vector>

#include "common/authoring/edit/grid.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/authoring/tiled/node.hpp"

namespace handfast::edit {

// Replaces a tile layer's cells and size, in the encoding and the compression that it has.
void write_cells(tiled::Node& layer, tiled::Syntax syntax, const CellGrid& cells,
                 const tiled::Map& map);

// The cells in the form that the loader gives.
std::vector<tiled::Chunk> chunks_of(const CellGrid& cells, const tiled::Map& map);

}  // namespace handfast::edit
