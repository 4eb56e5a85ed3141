#pragma once

#include "common/math/fixed.hpp"

namespace handfast {

// In tiles: x along the street, y downwards.
struct Vec2 {
  Fixed x;
  Fixed y;

  constexpr bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, Fixed scale) { return {a.x * scale, a.y * scale}; }
constexpr Vec2 operator*(Vec2 a, std::int64_t times) { return {a.x * times, a.y * times}; }
constexpr Vec2 operator/(Vec2 a, std::int64_t parts) { return {a.x / parts, a.y / parts}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr Wide dot(Vec2 a, Vec2 b) { return product(a.x, b.x) + product(a.y, b.y); }
// Positive when `b` points clockwise of `a`, as seen on screen.
constexpr Wide cross(Vec2 a, Vec2 b) { return product(a.x, b.y) - product(a.y, b.x); }
constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed share) { return from + (to - from) * share; }
constexpr bool is_within(Vec2 a, Fixed radius) { return dot(a, a) <= square(radius); }

inline Fixed length(Vec2 a) { return sqrt(dot(a, a)); }

// The zero vector stays zero.
inline Vec2 with_length(Vec2 a, Fixed wanted) {
  const Fixed actual = length(a);
  if (actual == Fixed{}) return {};
  return {product(a.x, wanted) / actual, product(a.y, wanted) / actual};
}

inline Vec2 limit(Vec2 a, Fixed most) { return is_within(a, most) ? a : with_length(a, most); }

struct Box {
  Vec2 min;  // top left
  Vec2 max;

  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 centre() const { return min + size() / 2; }
  [[nodiscard]] constexpr Vec2 foot() const { return {centre().x, max.y}; }

  constexpr bool operator==(const Box&) const = default;
};

constexpr Box operator+(Box box, Vec2 shift) { return {box.min + shift, box.max + shift}; }
constexpr Box operator-(Box box, Vec2 shift) { return box + -shift; }
constexpr Box grown(Box box, Vec2 margin) { return {box.min - margin, box.max + margin}; }

// The box whose bottom edge has its middle at `foot`.
constexpr Box box_on(Vec2 foot, Vec2 size) {
  return {{foot.x - size.x / 2, foot.y - size.y}, {foot.x + size.x / 2, foot.y}};
}

constexpr Box box_around(Vec2 a, Vec2 b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

constexpr Box box_around(Box a, Box b) {
  return {box_around(a.min, b.min).min, box_around(a.max, b.max).max};
}

// Touching is not overlapping.
constexpr bool overlaps(Box a, Box b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

constexpr bool touches(Box a, Box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace handfast
