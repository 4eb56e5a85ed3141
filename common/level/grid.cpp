#include "common/level/grid.hpp"

#include <numeric>

namespace handfast {

Grid::Grid(Vec2 size)
    : columns_{size.x.floor() / kCellTiles + 1}, rows_{size.y.floor() / kCellTiles + 1} {}

Grid::Grid(Vec2 size, std::span<const Box> boxes) : Grid{size} {
  starts_.resize(static_cast<std::size_t>(columns_) * rows_ + 1);
  for (const Box& box : boxes) for_each_cell(box, [&](std::size_t cell) { ++starts_[cell]; });
  // Each count becomes its cell's end, which filling then walks back to its start.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    for_each_cell(boxes[index], [&](std::size_t cell) { entries_[--starts_[cell]] = index; });
  }
}

std::uint64_t Grid::entries_for(Vec2 size, std::span<const Box> boxes) {
  const Grid grid{size};
  std::uint64_t total = 0;
  for (const Box& box : boxes) {
    const int across = cell_of(box.max.x, grid.columns_) - cell_of(box.min.x, grid.columns_) + 1;
    const int down = cell_of(box.max.y, grid.rows_) - cell_of(box.min.y, grid.rows_) + 1;
    total += static_cast<std::uint64_t>(across) * down;
  }
  return total;
}

}  // namespace handfast
