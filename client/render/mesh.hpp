#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "client/render/palette.hpp"
#include "client/render/space.hpp"

namespace handfast::render {

// How a surface is shaded. assets/shaders/common.glsl repeats these numbers.
enum class Finish : std::uint8_t {
  Matte,
  Glowing,  // shows its own colour, and a figure gives it no outline
  Stone,    // darkens with depth, like the masonry
  Masonry,
  Paving,
  Lip,
  Gilded,  // a distant road, which glows in bends
  Vault,   // indoors, where only lights reach it
};

struct Vertex {
  vec3 position{};
  vec3 normal{};
  // Street: along it, and above the map's bottom edge. City: the distance at which it has faded
  // away, and its height above the mist.
  // Sprite: from -1 to 1 across it.
  vec2 pattern{};
  std::array<std::uint8_t, 3> colour{};
  Finish finish{};
};

// Triangles whose fronts run anticlockwise.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  [[nodiscard]] Bounds bounds() const {
    Bounds all;
    for (const Vertex& vertex : vertices) all.include(vertex.position);
    return all;
  }

  void clear() {
    vertices.clear();
    indices.clear();
  }
};

inline std::array<std::uint8_t, 3> to_bytes(Colour colour) {
  const auto byte = [](float channel) {
    return static_cast<std::uint8_t>(std::clamp(channel, 0.0F, 1.0F) * 255);
  };
  return {byte(colour.red), byte(colour.green), byte(colour.blue)};
}

}  // namespace handfast::render
