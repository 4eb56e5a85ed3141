#pragma once

#include <cstddef>
#include <span>

#include "client/render/particles/particle.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// Where the parts of a prop go.
struct Layers {
  Patch& solid;
  Mesh& spirits;  // what is seen through
  Particles& particles;
};

// Finishes the spirits' vertices from `first` on. `opacity` is that of a surface which faces the
// camera, and then that of one seen edge on.
inline void see_through(Mesh& spirits, std::size_t first, vec2 opacity) {
  for (Vertex& vertex : std::span{spirits.vertices}.subspan(first)) vertex.pattern = opacity;
}

}  // namespace handfast::render
