#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/level/grid.hpp"
#include "common/level/object.hpp"
#include "common/level/terrain.hpp"
#include "common/math/path.hpp"

namespace handfast {

struct Art;

// One end of a street, joined to another street.
struct Seam {
  StreetId to = 0;
  Vec2 shift;  // add it to a position here to get the same place over there
};

// One side-view map, laid along a curve on the plan.
struct Street {
  std::string name;
  Vec2 size;
  std::vector<Block> blocks;  // for overlap tests and drawing
  std::vector<Edge> edges;    // for sweeps: the blocks' solid edges that are not buried
  std::vector<Object> objects;
  std::shared_ptr<const Art> art;  // the designer's own images, or null

  Path path;
  Fixed base_height;      // of the map's bottom edge, upwards
  std::string next_name;  // the street whose start meets this one's end, if any

  // Set by World::assemble.
  std::optional<Seam> at_start;
  std::optional<Seam> at_end;
  Grid block_grid;
  Grid edge_grid;

  // How far above the plan a map's y lies.
  [[nodiscard]] double altitude(double y) const { return (base_height + size.y).to_double() - y; }

  // The Seam::shift from this street to one that starts at its end.
  [[nodiscard]] Vec2 shift_to(const Street& next) const {
    return {-size.x, next.base_height + next.size.y - base_height - size.y};
  }
};

}  // namespace handfast
