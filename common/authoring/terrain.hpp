#pragma once

#include <span>
#include <vector>

#include "common/level/terrain.hpp"

namespace handfast {

// What else takes edges away from a street's blocks.
struct EdgeCuts {
  std::vector<Polygon> beyond_seams;  // the neighbouring streets' shapes, in this one's coordinates
  std::vector<Box> cancels;           // each removes the edges that lie on its sides and face it
};

// The blocks' solid edges, less the parts that are buried in or against closed blocks. Edges that
// continue each other in a line, with the same surface, come back as one.
std::vector<Edge> exposed_edges(std::span<const Block> blocks, const EdgeCuts& cuts = {});

}  // namespace handfast
