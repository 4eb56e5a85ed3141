#include "common/math/polygon.hpp"

namespace handfast {

Polygon polygon_of(Box box) {
  return {{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, 4, 0b1111};
}

Polygon one_sided_line(Vec2 from, Vec2 to) { return {{from, to}, 2, 0b01}; }

Polygon operator+(Polygon polygon, Vec2 shift) {
  for (std::size_t i = 0; i < polygon.count; ++i) polygon.corners[i] += shift;
  return polygon;
}

Box bounds_of(const Polygon& polygon) {
  Box bounds{polygon.corners[0], polygon.corners[0]};
  for (std::size_t i = 1; i < polygon.count; ++i) {
    bounds = box_around(bounds, Box{polygon.corners[i], polygon.corners[i]});
  }
  return bounds;
}

bool is_convex_and_clockwise(const Polygon& polygon) {
  if (polygon.count < 2 || polygon.count > Polygon::kMaxCorners) return false;
  bool has_area = false;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec2 along = polygon.edge_end(i) - polygon.edge_start(i);
    if (along == Vec2{}) return false;
    for (std::size_t j = 0; j < polygon.count; ++j) {
      const Wide side = cross(along, polygon.corners[j] - polygon.edge_start(i));
      if (side < Wide{}) return false;
      has_area = has_area || side > Wide{};
    }
  }
  return has_area || polygon.count == 2;
}

bool overlaps(const Polygon& polygon, Box box) {
  // The edges first: the first is usually a floor, and parts it from whatever stands there.
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec2 along = polygon.edge_end(i) - polygon.edge_start(i);
    const Vec2 deepest{along.y > Fixed{} ? box.min.x : box.max.x,
                       along.x > Fixed{} ? box.max.y : box.min.y};
    if (cross(along, deepest - polygon.edge_start(i)) <= Wide{}) return false;
  }
  return overlaps(bounds_of(polygon), box);
}

}  // namespace handfast
