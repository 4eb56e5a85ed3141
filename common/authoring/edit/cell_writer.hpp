#pragma once

#include <vector>

#include "common/authoring/edit/grid.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/authoring/tiled/node.hpp"
#include "common/base/result.hpp"

namespace handfast::edit {

// Replaces a tile layer's cells and size, in the encoding and the compression that it has.
void write_cells(tiled::Node& layer, tiled::Syntax syntax, const CellGrid& cells,
                 const tiled::Map& map);

// The cells in the form that the loader gives.
std::vector<tiled::Chunk> chunks_of(const CellGrid& cells, const tiled::Map& map);

// A map's declared size costs its file nothing, but here every layer is held and written whole.
// These give how many cells one then has, at most.
double cells_to_hold(CellBox whole);
double cells_to_hold(const std::vector<tiled::Chunk>& chunks, const tiled::Map& map);
// Fails if the loader would refuse a map whose layers have so many.
[[nodiscard]] Result<> check_cell_count(double cells, const tiled::Map& map);

}  // namespace handfast::edit
