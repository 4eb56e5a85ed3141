#include "common/authoring/edit/grid.hpp"

#include <algorithm>

namespace handfast::edit {

CellBox intersection(CellBox a, CellBox b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const CellBox both{x, y, std::min(a.right(), b.right()) - x,
                     std::min(a.bottom(), b.bottom()) - y};
  return both.empty() ? CellBox{} : both;
}

CellBox box_around(CellBox a, CellBox b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

Gid CellGrid::at(Cell cell) const {
  const auto found = patches_.find(corner_of(cell));
  return found == patches_.end() ? 0 : (*found->second)[index_of(cell)];
}

void CellGrid::set(Cell cell, Gid gid) {
  auto found = patches_.find(corner_of(cell));
  if (found == patches_.end()) {
    if (gid == 0) return;
    found = patches_.emplace(corner_of(cell), std::make_shared<Patch>()).first;
  }
  std::shared_ptr<Patch>& patch = found->second;
  if ((*patch)[index_of(cell)] == gid) return;
  if (patch.use_count() > 1) patch = std::make_shared<Patch>(*patch);
  (*patch)[index_of(cell)] = gid;
}

CellBox CellGrid::extent() const {
  CellBox all;
  for (const auto& [corner, patch] : patches_) {
    const CellBox box{corner.x, corner.y, kSide, kSide};
    if (intersection(all, box) == box) continue;
    const Patch& gids = *patch;
    box.for_each([&](Cell cell) {
      if (gids[index_of(cell)] != 0) all = box_around(all, {cell.x, cell.y, 1, 1});
    });
  }
  return all;
}

}  // namespace handfast::edit
