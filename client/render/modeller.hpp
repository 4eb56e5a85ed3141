#pragma once

#include <glm/mat3x3.hpp>
#include <initializer_list>
#include <span>

#include "client/render/mesh.hpp"

namespace handfast::render {

// A wall with one round-headed opening, centred on x = 0, whose front is at z = 0.
struct ArchedWall {
  float width = 0;
  float bottom = 0;
  float top = 0;
  float thickness = 0;
  float radius = 0;  // of the opening
  float crown = 0;   // the height of its highest point
  int segments = 6;
};

// Adds shapes to a mesh. It is a small value: each adverb returns a changed copy, as in
// `model.at(roof).painted(kPlaster).box(...)`.
class Modeller {
 public:
  explicit Modeller(Mesh& mesh) : mesh_{&mesh} {}

  [[nodiscard]] Modeller in(const mat4& frame) const;
  [[nodiscard]] Modeller at(vec3 offset) const;
  [[nodiscard]] Modeller turned(float angle) const;   // about y, anticlockwise from above
  [[nodiscard]] Modeller rolled(float angle) const;   // about z, anticlockwise from the front
  [[nodiscard]] Modeller scaled(vec3 factors) const;  // all positive
  [[nodiscard]] Modeller painted(Colour colour, Finish finish = Finish::Matte) const;

  [[nodiscard]] vec3 to_mesh(vec3 point) const { return frame_ * vec4{point, 1}; }

  // Convex and flat, with its corners anticlockwise from the front.
  void face(std::span<const vec3> corners) const;
  void face(std::initializer_list<vec3> corners) const { face(std::span{corners}); }
  // A face that shows from both sides.
  void sheet(std::initializer_list<vec3> corners) const;

  void box(vec3 min, vec3 max) const;
  // A box about the y axis with no underside.
  void block(vec2 size, float bottom, float top) const;
  // Spins (radius, height) points, given from the bottom up, about the y axis. A repeated point
  // makes a crease.
  void lathe(std::span<const vec2> profile, int sides) const;
  void lathe(std::initializer_list<vec2> profile, int sides) const {
    lathe(std::span{profile}, sides);
  }
  void ball(vec3 centre, float radius, int sides = 10) const;
  // Open at both ends, and tapering evenly from one radius to the other.
  void tube(std::span<const vec3> spine, vec2 radii, int sides = 5) const;
  void tube(std::initializer_list<vec3> spine, vec2 radii, int sides = 5) const {
    tube(std::span{spine}, radii, sides);
  }
  void rod(vec3 from, vec3 to, float radius) const { tube({from, to}, vec2{radius}); }
  // A round-topped window or door, standing on the origin and facing z.
  void pane(vec2 size, int segments) const;
  void arched_wall(const ArchedWall& wall) const;

 private:
  void add_vertex(vec3 position, vec3 normal) const;
  // Joins the last `rings` rings of `sides` vertices.
  void stitch(std::size_t rings, int sides) const;

  Mesh* mesh_;
  mat4 frame_{1};
  glm::mat3 normal_frame_{1};
  std::array<std::uint8_t, 3> colour_{};
  Finish finish_ = Finish::Matte;
};

// Lays the vertices from `first` on, which are in street space, along the street.
void bend(Mesh& mesh, std::size_t first, const World& world, StreetId street);

}  // namespace handfast::render
