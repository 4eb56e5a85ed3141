#pragma once

#include <optional>

#include "common/sim/solids.hpp"

namespace handfast {

struct Touch {
  Fixed share;  // of the move that lies before it, from 0 to 1
  Vec2 point;   // on the way there, a hair short of the edge
  Vec2 normal;  // of unit length
  EntityId owner = kNoEntity;
  Vec2 motion;  // of the edge, during this tick
};

// The first edge that a point meets from its outer side. The test is exact and includes an edge's
// ends, so nothing slips through a joint. An edge does not count where another solid covers it.
// A moving solid is met as it moves, so it cannot jump over the point.
std::optional<Touch> trace(const Solids& solids, Place from, Vec2 move, Ignoring ignoring = {});

bool is_inside(const Solids& solids, Place place);

// Whether nothing solid lies between two points, thin floors and `except` aside.
bool is_in_sight(const Solids& solids, Place from, Vec2 to, EntityId except = kNoEntity);

}  // namespace handfast
