#include "common/authoring/figures.hpp"

#include <algorithm>
#include <cmath>

#include "common/authoring/convex.hpp"
#include "common/authoring/point_of.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "common/math/shapes.hpp"

namespace handfast::authoring {
namespace {

using tiled::Shape;

constexpr double kTrackSpacing = 0.125;

// In the order of a barricade's `acts_as` choice: the side from which it stops things.
constexpr std::array<SolidSides, 4> kBarricadeSides{{{true, false, false, false},
                                                     {false, false, true, false},
                                                     {false, true, false, false},
                                                     {false, false, false, true}}};

// In the figure's own pixels. A closed one is clockwise.
struct Trace {
  std::vector<Point> points;
  bool closed = false;
};

bool has_points(const tiled::Object& figure) {
  return figure.shape == Shape::Polygon || figure.shape == Shape::Polyline;
}

std::vector<Point> unit_corners(ShapeKind kind) {
  const Polygon unit = make_shape(kind, {{}, {1_fx, 1_fx}});
  std::vector<Point> corners(unit.count);
  for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = point_of(unit.corners[i]);
  return corners;
}

Trace trace_points(const tiled::Object& figure) {
  Trace trace{figure.points, figure.shape == Shape::Polygon && figure.points.size() > 2};
  double twice_area = 0;
  for (std::size_t i = 0; i < trace.points.size(); ++i) {
    twice_area += cross(trace.points[i], trace.points[(i + 1) % trace.points.size()]);
  }
  if (trace.closed && twice_area < 0) std::ranges::reverse(trace.points);
  return trace;
}

Trace trace_of(const tiled::Object& figure, ShapeKind filling) {
  if (has_points(figure)) return trace_points(figure);
  const Point size = figure.size;
  if (size.x == 0 || size.y == 0) return {{{}, size}};
  const bool round = figure.shape == Shape::Ellipse || figure.shape == Shape::Capsule;
  std::vector<Point> points = unit_corners(round ? ShapeKind::Circle : filling);
  // A capsule is a circle whose halves are drawn apart.
  const double diameter = std::min(size.x, size.y);
  const auto stretch = [&](double share, double extent) {
    if (figure.shape != Shape::Capsule) return share * extent;
    return share < 0.5 ? share * diameter : extent - (1 - share) * diameter;
  };
  for (Point& point : points) point = {stretch(point.x, size.x), stretch(point.y, size.y)};
  return {points, points.size() > 2};
}

// Sides are judged before placing, so that they turn and flip with the figure.
bool is_solid(Point from, Point to, SolidSides sides) {
  return from != to && is_on_solid_side(to_fixed((to - from) * (1 / length(to - from))), sides);
}

Result<std::vector<Polygon>> fill(const Trace& trace, SolidSides sides, const Transform& place) {
  const std::size_t count = trace.points.size();
  std::vector<Corner> outline;
  outline.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Point from = trace.points[i];
    const Point to = trace.points[(i + 1) % count];
    outline.push_back({to_fixed(place(place.mirrors() ? to : from)), is_solid(from, to, sides)});
  }
  if (place.mirrors()) std::ranges::reverse(outline);
  return convex_pieces(std::move(outline));
}

std::vector<Polygon> lines(const Trace& trace, SolidSides sides, const Transform& place) {
  std::vector<Polygon> found;
  for (std::size_t i = 1; i < trace.points.size(); ++i) {
    const Point from = trace.points[i - 1];
    const Point to = trace.points[i];
    Polygon line{{to_fixed(place(from)), to_fixed(place(to))}, 2};
    if (place.mirrors()) std::swap(line.corners[0], line.corners[1]);
    line.solid_edges = (is_solid(from, to, sides) ? 1 : 0) + (is_solid(to, from, sides) ? 2 : 0);
    if (line.corners[0] != line.corners[1]) found.push_back(line);
  }
  return found;
}

// An open line blocks at any slope. Of a closed figure, only the side that faces that way does.
Result<std::vector<Polygon>> barricade(Trace trace, SolidSides sides, const Transform& place) {
  if (trace.closed) trace.points.push_back(trace.points.front());
  if (place.mirrors()) std::ranges::reverse(trace.points);
  std::vector<Polygon> found;
  for (std::size_t i = 1; i < trace.points.size(); ++i) {
    const Vec2 from = to_fixed(place(trace.points[i - 1]));
    const Vec2 to = to_fixed(place(trace.points[i]));
    Vec2 along = to - from;
    if (!trace.closed) (sides.top || sides.bottom ? along.y : along.x) = {};
    if (along == Vec2{}) continue;
    if (is_on_solid_side(along, sides)) {
      found.push_back(one_sided_line(from, to));
    } else if (!trace.closed) {
      found.push_back(one_sided_line(to, from));
    }
  }
  if (found.empty()) return fail("no part of it faces the way that 'acts_as' says");
  return found;
}

Result<std::vector<Polygon>> shapes_of(const Object& settings, const tiled::Object& figure,
                                       const Transform& place) {
  const Trace trace = trace_of(figure, static_cast<ShapeKind>(settings.whole(Property::Shape)));
  if (settings.kind == ObjectClass::Barricade) {
    return barricade(trace, kBarricadeSides.at(settings.whole(Property::Acts)), place);
  }
  const SolidSides sides{settings.flag(Property::SolidTop), settings.flag(Property::SolidRight),
                         settings.flag(Property::SolidBottom), settings.flag(Property::SolidLeft)};
  return trace.closed ? fill(trace, sides, place) : lines(trace, sides, place);
}

Box bounds_of(std::span<const Vec2> points) {
  if (points.empty()) return {};
  Box bounds{points.front(), points.front()};
  for (const Vec2 point : points) bounds = box_around(bounds, Box{point, point});
  return bounds;
}

Result<> bake_track(Object& object, const tiled::Object& figure, const Transform& to_street) {
  if (!has_points(figure)) return fail("it must be a polyline or a polygon");
  PathSpec spec{.closed = figure.shape == Shape::Polygon};
  for (const Point point : figure.points) spec.nodes.push_back(to_street(point));
  if (auto sound = check_path(spec); !sound) return sound;
  const Path path{std::move(spec)};
  if (path.length() > kMaxTrackLength) {
    return fail("its track is longer than " + std::to_string(kMaxTrackLength) + " tiles");
  }
  const int steps = std::max(1, static_cast<int>(std::lround(path.length() / kTrackSpacing)));
  object.spacing = Fixed::nearest(path.length() / steps);
  object.points.clear();
  for (int step = 0; step <= steps; ++step) {
    object.points.push_back(to_fixed(path.at(path.length() * step / steps).position));
  }
  if (path.spec().closed) object.points.back() = object.points.front();
  return {};
}

}  // namespace

Result<std::vector<Block>> blocks_of(const Object& settings, const tiled::Object& figure,
                                     const Transform& to_street) {
  const auto shapes = shapes_of(settings, figure, to_street);
  if (!shapes) return fail(shapes.error());
  if (shapes->empty()) return fail("it has no size");
  const Surface surface{static_cast<Material>(settings.whole(Property::Material)),
                        settings.flag(Property::Rough)};
  std::vector<Block> blocks;
  for (const Polygon& shape : *shapes) {
    blocks.push_back({shape, surface, static_cast<std::uint8_t>(settings.whole(Property::Damage))});
  }
  return blocks;
}

Result<> shape_object(Object& object, const tiled::Object& figure, const Transform& to_street) {
  const Geometry geometry = spec_of(object.kind).geometry;
  const Point size = figure.size;
  std::vector<Point> drawn = figure.points;
  if (!has_points(figure)) {
    drawn = {{}, {size.x, 0}};
    if (geometry != Geometry::Span) drawn.insert(drawn.end(), {size, {0, size.y}});
  }
  std::vector<Vec2> points(drawn.size());
  std::ranges::transform(drawn, points.begin(), [&](Point at) { return to_fixed(to_street(at)); });

  if (geometry == Geometry::Track) {
    if (auto baked = bake_track(object, figure, to_street); !baked) return baked;
    points = object.points;
  } else if (geometry == Geometry::Span) {
    std::ranges::stable_sort(points, {}, &Vec2::x);
    object.points = points;
  }
  object.area = bounds_of(points);
  return {};
}

}  // namespace handfast::authoring
