#pragma once

#include <cstdint>
#include <vector>

#include "client/render/mesh.hpp"
#include "client/render/view.hpp"

// A software renderer pays for every triangle that it is handed, even one that faces away or lies
// outside the picture. Clusters let most of those be left out by the hundred.

namespace handfast::render {

// Some of a mesh's indices, one after another.
struct IndexRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// Triangles that lie near one another and face much the same way.
struct Cluster {
  IndexRun run;
  Bounds bounds;
  vec3 facing{};
  float cos_spread = 1;  // of the widest angle between `facing` and a triangle's normal
  float slack = 0;       // how far the middle of the bounds lies in front of any triangle

  // False only if none of its triangles can show.
  [[nodiscard]] bool shows_in(const View& view) const;
};

// Makes triangles share the vertices that are alike, so that each is shaded once.
void weld(Mesh& mesh);

// Reorders the triangles by cubes `cell` wide and by facing, and drops those with no area.
std::vector<Cluster> sort_into_clusters(Mesh& mesh, float cell);

// Those of the clusters that show, joined where one follows another.
std::vector<IndexRun> runs_in(const std::vector<Cluster>& clusters, const View& view);

}  // namespace handfast::render
