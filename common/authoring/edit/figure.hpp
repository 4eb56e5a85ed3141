#pragma once

#include <vector>

#include "common/authoring/tiled/map.hpp"
#include "common/level/classes.hpp"

namespace handfast::edit {

using tiled::Point;
using tiled::Shape;

struct Bounds {
  Point min;
  Point max;

  [[nodiscard]] Point middle() const { return (min + max) * 0.5; }
};

// An object's outline, in the tiles of its map.
struct Figure {
  Shape shape = Shape::Dot;
  Point at;                   // a dot, the top left corner of a box, or a line's first point
  Point size;                 // of a box
  double rotation = 0;        // of a box: degrees clockwise about `at`
  std::vector<Point> points;  // of a polyline or a polygon, from the map's corner

  bool operator==(const Figure&) const = default;

  static Figure dot(Point where) { return {.at = where}; }
  static Figure box(Point corner, Point extent) { return {Shape::Rectangle, corner, extent}; }
  static Figure line(std::vector<Point> nodes, bool closed = false);

  [[nodiscard]] bool has_points() const {
    return shape == Shape::Polyline || shape == Shape::Polygon;
  }
  // Its points, the four corners of its box, or its dot.
  [[nodiscard]] std::vector<Point> outline() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Figure moved(Point by) const;
};

// One that works for the class, standing with the middle of its foot, or its line's start, there.
Figure usual_figure(ObjectClass kind, Point foot);

}  // namespace handfast::edit
