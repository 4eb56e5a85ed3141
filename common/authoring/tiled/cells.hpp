#pragma once

#include <cstddef>
#include <vector>

#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/map.hpp"

namespace handfast::tiled {

// Decodes the tile layers of one map, within kMaxCells for them all. Throws a Fault.
class CellReader {
 public:
  explicit CellReader(const Element& map);

  // Each has exactly as many cells as its size says. No more are ever decompressed.
  std::vector<Chunk> read_chunks(const Element& layer);

 private:
  Chunk read_chunk(const Element& data, const Element& holder, const Element& sized);

  int width_;
  int height_;
  bool infinite_;
  std::size_t cells_ = 0;
};

}  // namespace handfast::tiled
