#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <numbers>

#include "common/level/world.hpp"

// The picture's two spaces, both in tiles and right-handed.
//   World:  x east, y up, z south.
//   Street: x along the street, y up (so a map's y is negated), z towards the camera.

namespace handfast::render {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kTau = 2 * kPi;
constexpr vec3 kUp{0, 1, 0};

// A street's masonry lies between these depths, and the runners at 0.
constexpr float kStreetFront = 1.0F;
constexpr float kStreetBack = -1.4F;

// From a map's coordinates to street space.
inline vec2 upright(Vec2 position) { return {position.x.to_float(), -position.y.to_float()}; }

// A point on a street, with the way that street space lies there.
struct Station {
  vec3 origin{};
  vec3 along{1, 0, 0};

  [[nodiscard]] vec3 outward() const { return {-along.z, 0, along.x}; }
  [[nodiscard]] vec3 direction(vec3 local) const {
    return along * local.x + kUp * local.y + outward() * local.z;
  }
  [[nodiscard]] vec3 point(vec3 local) const { return origin + direction(local); }
  [[nodiscard]] vec3 local(vec3 world) const {
    const vec3 offset = world - origin;
    return {dot(offset, along), offset.y, dot(offset, outward())};
  }
  [[nodiscard]] float yaw() const { return std::atan2(along.z, along.x); }
  // To the right, as seen from above.
  [[nodiscard]] Station turned(float angle) const {
    return {origin, direction({std::cos(angle), 0, std::sin(angle)})};
  }
  [[nodiscard]] mat4 matrix() const {
    return {vec4{along, 0}, vec4{kUp, 0}, vec4{outward(), 0}, vec4{origin, 1}};
  }
};

// `position` is in street space. Beyond a seam, it follows the street on the other side.
Station station_at(const World& world, StreetId street, vec2 position);
inline Station station_at(const World& world, Place place) {
  return station_at(world, place.street, upright(place.position));
}

// Empty until it is given a point.
struct Bounds {
  vec3 min{std::numeric_limits<float>::max()};
  vec3 max{std::numeric_limits<float>::lowest()};

  void include(vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  [[nodiscard]] float distance_to(vec3 point) const {
    return distance(point, clamp(point, min, max));
  }
};

// Eases from 0 at `from` to 1 at `to`, whichever is the greater.
inline float ease(float from, float to, float value) {
  const float share = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

// The share of the way to its goal that something covers in `seconds`, at any frame rate, when it
// covers two thirds of it in `lag`.
inline float catch_up(float seconds, float lag) { return 1 - std::exp(-seconds / lag); }

// Anticlockwise from the x axis.
inline vec2 unit(float angle) { return {std::cos(angle), std::sin(angle)}; }

inline vec2 ground_plan(vec3 point) { return {point.x, point.z}; }

}  // namespace handfast::render
