#include "common/level/terrain.hpp"

namespace handfast {

std::vector<Box> bounds_of(std::span<const Block> blocks) {
  std::vector<Box> boxes;
  boxes.reserve(blocks.size());
  for (const Block& block : blocks) boxes.push_back(bounds_of(block.shape));
  return boxes;
}

std::vector<Box> bounds_of(std::span<const Edge> edges) {
  std::vector<Box> boxes;
  boxes.reserve(edges.size());
  for (const Edge& edge : edges) boxes.push_back(box_around(edge.from, edge.to));
  return boxes;
}

}  // namespace handfast
