#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/level/grid.hpp"
#include "common/level/object.hpp"
#include "common/level/object_index.hpp"
#include "common/level/terrain.hpp"
#include "common/math/path.hpp"

namespace handfast {

struct Art;

// One end of a street, joined to another street.
struct Seam {
  StreetId to = 0;
  Vec2 shift;  // add it to a position here to get the same place over there
};

// An alley, a gate or a drop, as the street that it leads out of has it.
struct Way {
  ObjectClass kind{};
  EntityId object = kNoEntity;  // a way back has the same one
  Box area;
  StreetId to = 0;
  Box far;                 // the area, over there
  bool leftwards = false;  // the headings on which an alley or a gate is taken
  bool rightwards = false;

  [[nodiscard]] Vec2 shift() const { return far.min - area.min; }
  [[nodiscard]] bool takes(int heading) const {
    return heading < 0 ? leftwards : heading > 0 && rightwards;
  }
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
  std::vector<Way> ways;
  Grid block_grid;
  Grid edge_grid;
  ObjectIndex index;

  // Calls visit(object) for those of one class, in order.
  void for_each(ObjectClass kind, auto&& visit) const {
    for (const std::uint16_t number : index.of_class(kind)) visit(objects[number]);
  }

  // How far above the plan a map's y lies.
  [[nodiscard]] double altitude(double y) const { return (base_height + size.y).to_double() - y; }

  // Calls visit(id) for each street that a seam or a way within `reach` of x leads to.
  void for_each_way_out(Fixed x, Fixed reach, auto&& visit) const {
    if (at_start && x < reach) visit(at_start->to);
    if (at_end && x > size.x - reach) visit(at_end->to);
    for (const Way& way : ways) {
      if (x > way.area.min.x - reach && x < way.area.max.x + reach) visit(way.to);
    }
  }

  // The Seam::shift from this street to one that starts at its end.
  [[nodiscard]] Vec2 shift_to(const Street& next) const {
    return {-size.x, next.base_height + next.size.y - base_height - size.y};
  }
};

}  // namespace handfast
