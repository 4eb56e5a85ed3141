#pragma once

#include "client/render/frame.hpp"
#include "client/render/space.hpp"

// Where things are at the moment of a frame, which lies between two ticks.

namespace handfast::render {

// In radians. A change of street that turns further is swept round, or else cut.
constexpr float kSharpTurn = 0.7F;

// A place, in street space.
struct Spot {
  StreetId street = 0;
  vec2 position{};
  // For a while after an alley, a gate or a drop: what takes it back towards where it came from.
  vec3 glide{};     // in world space
  float twist = 0;  // radians, as Station::turned takes them
};

inline Spot spot_of(Place place, Nudge nudge = {}) {
  return {place.street, upright(place.position) + vec2{nudge.x, -nudge.y}};
}

inline Station station_at(const World& world, Spot spot) {
  const Station station = station_at(world, spot.street, spot.position);
  return Station{station.origin + spot.glide, station.along}.turned(spot.twist);
}

// The state that the frame starts from.
inline const State& earlier(const Frame& frame) {
  return frame.previous != nullptr ? *frame.previous : *frame.current;
}

// With its smoothing. What leapt further than anything can move, as at a respawn, is at its end.
Spot spot_between(const World& world, const Frame& frame, EntityId entity, Place from, Place to);

// It rounds the corner of an alley, which the simulation takes in one tick.
Spot runner_spot(const World& world, const Frame& frame, Seat seat);

// A Fixed that `read` takes from a state.
float value_between(const Frame& frame, auto&& read) {
  return glm::mix(read(earlier(frame)).to_float(), read(*frame.current).to_float(), frame.between);
}

// In ticks, and never negative.
float ticks_since(const Frame& frame, Tick moment);

// In street space, in tiles a second.
inline vec2 velocity_of(const Body& body) {
  return upright(body.velocity) * static_cast<float>(kTicksPerSecond);
}

}  // namespace handfast::render
