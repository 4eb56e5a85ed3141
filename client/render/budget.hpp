#pragma once

#include <cstddef>

#include "client/render/patch.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// A server's world may heap any number of things in one place. Whatever models a list of them stops
// once its mesh is full, and leaves the rest out.
constexpr std::size_t kMostVertices = 400'000;

inline bool is_full(const Mesh& mesh) { return mesh.vertices.size() >= kMostVertices; }

inline bool is_full(const Patch& patch) {
  constexpr std::size_t kSpriteVertices = 4;
  return is_full(patch.mesh) || patch.sprites.size() * kSpriteVertices >= kMostVertices;
}

// The city's haze has all but hidden what is further beyond the street that the camera follows.
inline bool is_near(const View& view, const Bounds& bounds) {
  constexpr float kReach = 70;
  return bounds.distance_to(view.eye.origin) < view.distance + kReach;
}

}  // namespace handfast::render
