#pragma once

#include "client/render/view.hpp"

// Scenery stands in the mist below its own street. Seen from a lower street it would float, so the
// shaders let its feet and its mist down.

namespace handfast::render {

// assets/shaders/common.glsl repeats these two, and the rule, for streets.
constexpr float kFeetBelowEye = 16;
constexpr float kLongestStilts = 40;

// How far to let down the feet of what lies in `bounds`.
inline float stilts_for(const Bounds& bounds, const View& view) {
  return std::clamp(bounds.min.y - view.eye.origin.y + kFeetBelowEye, 0.0F, kLongestStilts);
}

inline Bounds on_longest_stilts(Bounds bounds) {
  bounds.min.y -= kLongestStilts;
  return bounds;
}

}  // namespace handfast::render
