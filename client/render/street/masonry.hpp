#pragma once

#include <vector>

#include "client/render/modeller.hpp"

// The body of a street: its solid blocks, standing on a viaduct. All is in street space.

namespace handfast::render {

// How far the piers go on below a map's bottom edge, fading into the mist.
constexpr float kViaductDrop = 34;

// For the faces across the street, so that its corners show.
constexpr Colour kWallInShade = mix(palette::kWall, palette::kInk, 0.4F);

// A part of a street's length.
struct Stretch {
  float from = 0;
  float to = 0;
  bool fine = true;     // or else it is modelled to be seen from afar, without ornament
  bool sketch = false;  // from so far that curves can be a few straight lines

  [[nodiscard]] bool holds(float x) const { return from <= x && x < to; }
};

// An opening through ground that nobody can reach.
struct Arch {
  vec2 centre{};  // of its half circle
  float radius = 0;
};

// In order along the street.
std::vector<Arch> plan_arches(const Street& street);

struct Viaduct {
  std::span<const Arch> arches;
  std::vector<Stretch> overpasses;  // where its piers stop short, to leave a lower street clear
};

// The front and the back of the masonry, and the viaduct. Its other faces come from the edges.
void model_masonry(Mesh& mesh, const Street& street, const Viaduct& viaduct, Stretch stretch);

// An upright face, whose corners are given anticlockwise from the bottom left. Lamplight is worked
// out at vertices, so above `plain_below` it is cut into courses.
void model_upright(const Modeller& model, std::array<vec3, 4> corners, float plain_below);

// The indices of what a grid holds near a stretch, each once.
std::vector<std::uint32_t> indices_near(const Grid& grid, const Street& street, Stretch stretch);

}  // namespace handfast::render
