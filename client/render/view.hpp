#pragma once

#include <optional>

#include "client/render/space.hpp"

namespace handfast::render {

// A camera for one frame. It never pitches: it looks down by shifting its lens, so that towers
// stay upright.
struct View {
  static constexpr float kNear = 2;
  static constexpr float kFar = 900;

  Station eye;         // it looks away from outward()
  vec2 spread{1};      // half the picture's size, at a depth of 1
  float shift = 0;     // of the picture's middle above the horizon, at a depth of 1
  float distance = 1;  // to the street that it follows
  float turning = 0;   // from 0 on a straight to 1 in a bend, or in the sweep into an alley
  float aside = 0;     // as shift, but to the right: a pane of a split picture looks off centre

  [[nodiscard]] float depth_of(vec3 point) const { return -eye.local(point).z; }
  [[nodiscard]] mat4 matrix() const;
  // From -1 to 1 across the picture, with y up. Nothing if the point is behind the camera.
  [[nodiscard]] std::optional<vec2> project(vec3 point) const;
  // May be true of a box that is just out of sight.
  [[nodiscard]] bool sees(const Bounds& bounds) const;
};

}  // namespace handfast::render
