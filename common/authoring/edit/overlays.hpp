#pragma once

#include <optional>
#include <vector>

#include "common/authoring/edit/figure.hpp"
#include "common/base/time.hpp"
#include "common/level/world.hpp"

// What the editor draws over a street, found from the compiled world, in that street's tiles.

namespace handfast::edit {

using Polyline = std::vector<Point>;

struct Segment {
  Point from;
  Point to;
};

// The solid edges that Street::edges lacks: those buried in other terrain, or taken by a cancel
// tile.
std::vector<Segment> cancelled_edges(const Street& street);

// A platform, a door or a shifting wall, as if its wires came on at tick 0.
struct Mover {
  EntityId object = kNoEntity;
  Ticks period = 0;             // after which a platform is back, or a door is open
  Polyline path;                // of its middle
  std::vector<Polyline> swept;  // convex polygons, which together cover all that it passes over
};
std::vector<Mover> movers_of(const World& world, StreetId street);
Bounds mover_at(const World& world, EntityId mover, Tick tick);

// The first moment at which a platform runs into another mover or into terrain.
struct Collision {
  EntityId mover = kNoEntity;
  EntityId other = kNoEntity;  // none for terrain
  Tick tick = 0;
  Bounds where;
};
// It looks up to ten minutes ahead.
std::vector<Collision> collisions_of(const World& world, StreetId street);

struct BridgeRange {
  Polyline at_rest;
  Polyline lowest;  // each joint, with both runners standing on it
};
BridgeRange range_of_bridge(const World& world, EntityId bridge);

// The paths of a runner's feet from the floor at or below a point, to the left and to the right,
// found by running the simulation on the street's own terrain.
struct Reach {
  std::vector<Polyline> jumps;   // alone: standing, and at a full run
  std::vector<Polyline> throws;  // thrown by the partner, at each aim
};
// Empty if there is no floor there.
Reach reach_from(const World& world, StreetId street, Point point);

}  // namespace handfast::edit
