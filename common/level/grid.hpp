#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "common/math/vec2.hpp"

namespace handfast {

// Finds which of many fixed boxes may touch a region. Boxes outside it fall in its border cells.
class Grid {
 public:
  Grid() = default;
  Grid(Vec2 size, std::span<const Box> boxes);

  // How many entries the grid would hold, so that a caller can refuse before building it.
  static std::uint64_t entries_for(Vec2 size, std::span<const Box> boxes);

  // May visit an index more than once, and some whose boxes only lie near.
  void for_each_near(Box region, auto&& visit) const {
    if (entries_.empty()) return;
    for_each_cell(region, [&](std::size_t cell) {
      for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) visit(entries_[i]);
    });
  }

 private:
  static constexpr int kCellTiles = 4;

  explicit Grid(Vec2 size);

  static int cell_of(Fixed coordinate, int count) {
    return std::clamp(coordinate.floor() / kCellTiles, 0, count - 1);
  }

  void for_each_cell(Box region, auto&& visit) const {
    const int last_column = cell_of(region.max.x, columns_);
    const int last_row = cell_of(region.max.y, rows_);
    for (int column = cell_of(region.min.x, columns_); column <= last_column; ++column) {
      for (int row = cell_of(region.min.y, rows_); row <= last_row; ++row) {
        visit(static_cast<std::size_t>(column) * rows_ + row);
      }
    }
  }

  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::uint32_t> starts_;  // a cell's entries run from its start to the next one's
  std::vector<std::uint32_t> entries_;
};

}  // namespace handfast
