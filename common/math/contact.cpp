#include "common/math/contact.hpp"

#include <algorithm>
#include <cstddef>

namespace handfast {
namespace {

// So that rounding lets nothing slip between an edge and its corner.
constexpr Fixed kSeal = Fixed::from_raw(16);

struct Segment {
  Vec2 start;
  Vec2 along;  // of unit length
  Fixed span;

  [[nodiscard]] Vec2 outward() const { return {along.y, -along.x}; }
  [[nodiscard]] Fixed height_of(Vec2 point) const { return narrow(dot(point - start, outward())); }
  [[nodiscard]] Fixed way_to(Vec2 point) const { return narrow(dot(point - start, along)); }
};

Segment segment_of(const Polygon& polygon, std::size_t edge) {
  const Vec2 run = polygon.edge_end(edge) - polygon.edge_start(edge);
  return {polygon.edge_start(edge), with_length(run, 1_fx), length(run)};
}

struct Ball {
  Vec2 from;
  Vec2 heading;  // of unit length
  Fixed range;
  Fixed radius;

  [[nodiscard]] Vec2 at(Fixed distance) const { return from + heading * distance; }
};

std::optional<Contact> meet_face(const Ball& ball, const Segment& edge) {
  const Fixed height = edge.height_of(ball.from);
  const Fixed closing = -narrow(dot(ball.heading, edge.outward()));
  const Fixed gap = std::max(height - ball.radius, Fixed{});
  if (height < -kSeal || closing <= Fixed{} || gap > ball.range * closing) return std::nullopt;
  const Fixed distance = gap / closing;
  const Fixed way = edge.way_to(ball.at(distance));
  if (way < -kSeal || way > edge.span + kSeal) return std::nullopt;
  return Contact{distance, ball.at(distance), edge.outward()};
}

std::optional<Contact> meet_corner(const Ball& ball, Vec2 corner, const Segment& edge) {
  const Fixed ahead = narrow(dot(corner - ball.from, ball.heading));
  const Fixed aside = narrow(cross(corner - ball.from, ball.heading));
  if (ahead <= kSeal || abs(aside) >= ball.radius) return std::nullopt;
  const Fixed distance = std::max(ahead - sqrt(square(ball.radius) - square(aside)), Fixed{});
  const Vec2 centre = ball.at(distance);
  if (distance > ball.range || edge.height_of(centre) < Fixed{}) return std::nullopt;
  return Contact{distance, centre, with_length(centre - corner, 1_fx)};
}

}  // namespace

bool contains(const Polygon& polygon, Vec2 point) {
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec2 start = polygon.edge_start(i);
    if (cross(polygon.edge_end(i) - start, point - start) < Wide{}) return false;
  }
  return polygon.count >= 3;
}

Vec2 nearest_point(const Polygon& polygon, Vec2 point) {
  if (contains(polygon, point)) return point;
  Vec2 nearest = polygon.corners[0];
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Segment edge = segment_of(polygon, i);
    const Fixed way = edge.way_to(point);
    const Vec2 here =
        way >= edge.span ? polygon.edge_end(i) : edge.start + edge.along * std::max(way, Fixed{});
    if (dot(here - point, here - point) < dot(nearest - point, nearest - point)) nearest = here;
  }
  return nearest;
}

Vec2 way_out(const Polygon& polygon, Vec2 point) {
  Segment nearest = segment_of(polygon, 0);
  for (std::size_t i = 1; i < polygon.count; ++i) {
    const Segment edge = segment_of(polygon, i);
    if (edge.height_of(point) > nearest.height_of(point)) nearest = edge;
  }
  return nearest.outward();
}

std::optional<Contact> cast_ball(const Polygon& polygon, Vec2 from, Vec2 move, Fixed radius) {
  const Ball ball{from, with_length(move, 1_fx), length(move), radius};
  std::optional<Contact> first;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    if (!polygon.is_solid(i)) continue;
    const Segment edge = segment_of(polygon, i);
    if (dot(ball.heading, edge.outward()) >= Wide{}) continue;
    for (const auto& contact : {meet_face(ball, edge), meet_corner(ball, edge.start, edge),
                                meet_corner(ball, polygon.edge_end(i), edge)}) {
      if (contact && (!first || contact->distance < first->distance)) first = contact;
    }
  }
  return first;
}

}  // namespace handfast
