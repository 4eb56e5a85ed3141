#include "common/math/shapes.hpp"

namespace handfast {
namespace {

Polygon circle_in(Box box) {
  // A regular dodecagon's corners lie this far in from the sides of its box, as shares of its size.
  constexpr Fixed kToFlat = 0.3660254_fx;
  constexpr Fixed kToDiagonal = 0.1339746_fx;
  const Vec2 size = box.size();
  const Box flat = grown(box, -(size * kToFlat));
  const Box diagonal = grown(box, -(size * kToDiagonal));
  return {{Vec2{flat.min.x, box.min.y}, Vec2{flat.max.x, box.min.y},
           Vec2{diagonal.max.x, diagonal.min.y}, Vec2{box.max.x, flat.min.y},
           Vec2{box.max.x, flat.max.y}, diagonal.max, Vec2{flat.max.x, box.max.y},
           Vec2{flat.min.x, box.max.y}, Vec2{diagonal.min.x, diagonal.max.y},
           Vec2{box.min.x, flat.max.y}, Vec2{box.min.x, flat.min.y}, diagonal.min},
          12};
}

Polygon outline_of(ShapeKind kind, Box box) {
  const Vec2 top_right{box.max.x, box.min.y};
  const Vec2 bottom_left{box.min.x, box.max.y};
  switch (kind) {
    case ShapeKind::Box: break;
    case ShapeKind::Circle: return circle_in(box);
    case ShapeKind::RisingLine: return {{bottom_left, top_right}, 2};
    case ShapeKind::FallingLine: return {{box.min, box.max}, 2};
    case ShapeKind::LowerLeft: return {{box.min, box.max, bottom_left}, 3};
    case ShapeKind::LowerRight: return {{top_right, box.max, bottom_left}, 3};
    case ShapeKind::UpperLeft: return {{box.min, top_right, bottom_left}, 3};
    case ShapeKind::UpperRight: return {{box.min, top_right, box.max}, 3};
  }
  return polygon_of(box);
}

}  // namespace

bool is_on_solid_side(Vec2 along, SolidSides sides) {
  if (abs(along.x) >= abs(along.y)) return along.x > Fixed{} ? sides.top : sides.bottom;
  return along.y > Fixed{} ? sides.right : sides.left;
}

Polygon with_solid_sides(Polygon polygon, SolidSides sides) {
  polygon.solid_edges = 0;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    if (is_on_solid_side(polygon.edge_end(i) - polygon.edge_start(i), sides)) {
      polygon.solid_edges |= 1U << i;
    }
  }
  return polygon;
}

Polygon make_shape(ShapeKind kind, Box box, SolidSides sides) {
  return with_solid_sides(outline_of(kind, box), sides);
}

}  // namespace handfast
