#include "common/authoring/edit/figure.hpp"

#include <algorithm>
#include <utility>

#include "common/authoring/tiled_kit.hpp"
#include "common/authoring/transform.hpp"

namespace handfast::edit {

Figure Figure::line(std::vector<Point> nodes, bool closed) {
  const Point first = nodes.empty() ? Point{} : nodes.front();
  return {
      .shape = closed ? Shape::Polygon : Shape::Polyline, .at = first, .points = std::move(nodes)};
}

std::vector<Point> Figure::outline() const {
  if (has_points() && !points.empty()) return points;
  if (has_points() || shape == Shape::Dot) return {at};
  const auto turned = authoring::Transform::turn(rotation);
  return {at, at + turned({size.x, 0}), at + turned(size), at + turned({0, size.y})};
}

Bounds Figure::bounds() const {
  const std::vector<Point> corners = outline();
  Bounds all{corners.front(), corners.front()};
  for (const Point corner : corners) {
    all.min = {std::min(all.min.x, corner.x), std::min(all.min.y, corner.y)};
    all.max = {std::max(all.max.x, corner.x), std::max(all.max.y, corner.y)};
  }
  return all;
}

Figure Figure::moved(Point by) const {
  Figure there = *this;
  there.at = at + by;
  for (Point& point : there.points) point = point + by;
  return there;
}

Figure usual_figure(ObjectClass kind, Point foot) {
  constexpr Point kUsualLine{8, 0};
  const Geometry geometry = spec_of(kind).geometry;
  if (geometry == Geometry::Spot) return Figure::dot(foot);
  if (geometry == Geometry::Span || geometry == Geometry::Track || kind == ObjectClass::Barricade) {
    return Figure::line({foot, foot + kUsualLine});
  }
  const Point size = authoring::usual_size(kind);
  return Figure::box(foot - Point{size.x / 2, size.y}, size);
}

}  // namespace handfast::edit
