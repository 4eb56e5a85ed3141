#pragma once

#include <optional>

#include "common/math/polygon.hpp"

// Points and balls against one convex polygon.

namespace handfast {

// Its outline counts as inside. A line holds nothing.
bool contains(const Polygon& polygon, Vec2 point);

// On any edge, solid or not. A point that is inside is its own nearest.
Vec2 nearest_point(const Polygon& polygon, Vec2 point);
// Of unit length, out of the edge that is nearest to a point inside.
Vec2 way_out(const Polygon& polygon, Vec2 point);

struct Contact {
  Fixed distance;  // that the ball goes first
  Vec2 centre;
  Vec2 normal;  // of unit length, out of the polygon
};

// Where a moving ball first meets a solid edge from outside, or one of that edge's corners. A ball
// that touches already is stopped at once if it heads inwards, and not at all if it is leaving.
std::optional<Contact> cast_ball(const Polygon& polygon, Vec2 from, Vec2 move, Fixed radius);

}  // namespace handfast
