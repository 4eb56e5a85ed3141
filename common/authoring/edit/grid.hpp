#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

namespace handfast::edit {

// A tile of one map, with Tiled's flips in its top bits. 0 is no tile.
using Gid = std::uint32_t;

struct Cell {
  int x = 0;
  int y = 0;

  auto operator<=>(const Cell&) const = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

struct CellBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const CellBox&) const = default;

  [[nodiscard]] Cell corner() const { return {x, y}; }
  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] bool holds(Cell cell) const {
    return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
  }
  // visit(cell), row by row.
  void for_each(auto&& visit) const {
    for (int row = y; row < bottom(); ++row) {
      for (int column = x; column < right(); ++column) visit(Cell{column, row});
    }
  }
};

CellBox intersection(CellBox a, CellBox b);
// An empty box counts for nothing.
CellBox box_around(CellBox a, CellBox b);

// Tiles without bounds. Copies share every patch that neither has changed, so a brush stroke costs
// only the patches that it touches.
class CellGrid {
 public:
  [[nodiscard]] Gid at(Cell cell) const;
  void set(Cell cell, Gid gid);

  // The least box that holds every tile.
  [[nodiscard]] CellBox extent() const;

  // visit(cell, gid) for each tile in the box, patch by patch.
  void for_each_in(CellBox box, auto&& visit) const {
    for (const auto& [corner, patch] : patches_) {
      const Patch& gids = *patch;
      intersection(box, {corner.x, corner.y, kSide, kSide}).for_each([&](Cell cell) {
        if (const Gid gid = gids[index_of(cell)]; gid != 0) visit(cell, gid);
      });
    }
  }
  void for_each(auto&& visit) const { for_each_in(kEverywhere, visit); }

 private:
  static constexpr int kSide = 32;
  static constexpr CellBox kEverywhere{-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};

  using Patch = std::array<Gid, std::size_t{kSide} * kSide>;

  static Cell corner_of(Cell cell) { return {cell.x & -kSide, cell.y & -kSide}; }
  static std::size_t index_of(Cell cell) {
    return static_cast<std::size_t>(cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1));
  }

  std::map<Cell, std::shared_ptr<Patch>> patches_;
};

}  // namespace handfast::edit
