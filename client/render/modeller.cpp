#include "client/render/modeller.hpp"

#include <array>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace handfast::render {
namespace {

constexpr int kMostSegments = 16;

float share(auto part, auto whole) { return static_cast<float>(part) / static_cast<float>(whole); }

vec3 direction_or(vec3 way, vec3 fallback) {
  return dot(way, way) > 1e-12F ? normalize(way) : fallback;
}

// The corners of a regular polygon. Moving things are modelled anew each frame, from hundreds.
std::span<const vec2> circle_of(int sides) {
  thread_local std::vector<std::vector<vec2>> circles;
  if (std::ssize(circles) <= sides) circles.resize(sides + 1);
  std::vector<vec2>& circle = circles[sides];
  while (std::ssize(circle) < sides) circle.push_back(unit(kTau * share(circle.size(), sides)));
  return circle;
}

// glm's own products are not inlined, and allow for a perspective that no frame has.
vec4 mapped(const mat4& frame, vec3 way) {
  return frame[0] * way.x + frame[1] * way.y + frame[2] * way.z;
}

void add_triangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  for (const std::uint32_t corner : {a, b, c}) mesh.indices.push_back(corner);
}

// Stations between those of a lattice. A street's own curve is too dear to find for each vertex of
// what moves, and differs from this by under 1/400 tile even in a bend of radius 4.
class Stations {
 public:
  Stations(const World& world, StreetId street) : world_{world}, street_{street} {}

  Station at(vec2 place) {
    const float before = std::floor(place.x * kPerTile);
    const float part = place.x * kPerTile - before;
    Station station = on_lattice(before);
    if (part > 0) {
      const Station after = on_lattice(before + 1);
      station.origin += (after.origin - station.origin) * part;
      station.along += (after.along - station.along) * part;
    }
    station.origin.y += place.y;
    return station;
  }

 private:
  static constexpr float kPerTile = 4;

  Station on_lattice(float index) {
    auto& [known, station] = recent_[static_cast<std::size_t>(std::llrint(index)) % recent_.size()];
    if (known != index) station = station_at(world_, street_, {index / kPerTile, 0});
    known = index;
    return station;
  }

  const World& world_;
  StreetId street_;
  std::array<std::pair<std::optional<float>, Station>, 64> recent_;
};

// The way that a line runs at one of its points.
template <typename Point>
Point run_at(std::span<const Point> line, std::size_t i) {
  return line[std::min(i + 1, line.size() - 1)] - line[i == 0 ? 0 : i - 1];
}

}  // namespace

[[gnu::flatten]] Modeller Modeller::in(const mat4& frame) const {
  Modeller moved = *this;
  for (int column = 0; column < 4; ++column) moved.frame_[column] = mapped(frame_, frame[column]);
  moved.frame_[3] += frame_[3];
  // The inverse, transposed.
  const glm::mat3 axes{moved.frame_};
  moved.normal_frame_ = {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
  moved.normal_frame_ /= dot(axes[0], moved.normal_frame_[0]);
  return moved;
}

Modeller Modeller::at(vec3 offset) const {
  Modeller moved = *this;
  moved.frame_[3] += mapped(frame_, offset);
  return moved;
}

Modeller Modeller::turned(float angle) const {
  const vec2 way = unit(angle);
  return in(glm::mat3{{way.x, 0, -way.y}, kUp, {way.y, 0, way.x}});
}

Modeller Modeller::rolled(float angle) const {
  const vec2 way = unit(angle);
  return in(glm::mat3{{way, 0}, {-way.y, way.x, 0}, {0, 0, 1}});
}

Modeller Modeller::scaled(vec3 factors) const { return in(scale(mat4{1}, factors)); }

Modeller Modeller::painted(Colour colour, Finish finish) const {
  Modeller repainted = *this;
  repainted.colour_ = to_bytes(colour);
  repainted.finish_ = finish;
  return repainted;
}

[[gnu::flatten]] void Modeller::add_vertex(vec3 position, vec3 normal) const {
  Vertex& vertex = mesh_->vertices.emplace_back();
  vertex.position = mapped(frame_, position) + frame_[3];
  vertex.normal = direction_or(normal_frame_ * normal, kUp);
  vertex.colour = colour_;
  vertex.finish = finish_;
}

void Modeller::face(std::span<const vec3> corners) const {
  const auto first = static_cast<std::uint32_t>(mesh_->vertices.size());
  vec3 normal{0};
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    normal += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    add_triangle(*mesh_, first, first + i - 1, first + i);
  }
  for (const vec3 corner : corners) add_vertex(corner, normal);
}

void Modeller::sheet(std::initializer_list<vec3> corners) const {
  face(corners);
  face(std::vector(std::rbegin(corners), std::rend(corners)));
}

void Modeller::box(vec3 min, vec3 max) const {
  const vec3 middle = (min + max) / 2.0F;
  at({middle.x, 0, middle.z}).block(ground_plan(max - min), min.y, max.y);
  face({min, {max.x, min.y, min.z}, {max.x, min.y, max.z}, {min.x, min.y, max.z}});
}

void Modeller::block(vec2 size, float bottom, float top) const {
  const float x = size.x / 2;
  const float z = size.y / 2;
  const std::array<vec3, 4> roof{{{-x, top, z}, {x, top, z}, {x, top, -z}, {-x, top, -z}}};
  const vec3 down{0, bottom - top, 0};
  for (std::size_t i = 0; i < roof.size(); ++i) {
    const vec3 next = roof[(i + 1) % roof.size()];
    face({roof[i] + down, next + down, next, roof[i]});
  }
  face(roof);
}

void Modeller::stitch(std::size_t rings, int sides) const {
  const auto count = static_cast<std::uint32_t>(sides);
  const auto end = static_cast<std::uint32_t>(mesh_->vertices.size());
  const auto is_pole = [&](std::uint32_t ring) {
    const vec3 across = mesh_->vertices[ring].position - mesh_->vertices[ring + 1].position;
    return dot(across, across) < 1e-10F;
  };
  for (auto ring = static_cast<std::uint32_t>(end - rings * count); ring + count < end;
       ring += count) {
    if (mesh_->vertices[ring].position == mesh_->vertices[ring + count].position) continue;
    // Half of the triangles that meet at a pole would have no area.
    const bool from_pole = is_pole(ring);
    const bool to_pole = is_pole(ring + count);
    for (std::uint32_t side = 0; side < count; ++side) {
      const std::uint32_t here = ring + side;
      const std::uint32_t next = side + 1 < count ? here + 1 : ring;
      if (!from_pole) add_triangle(*mesh_, here, next, next + count);
      if (!to_pole) add_triangle(*mesh_, here, next + count, here + count);
    }
  }
}

void Modeller::lathe(std::span<const vec2> profile, int sides) const {
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const vec2 run = run_at(profile, i);
    for (const vec2 way : circle_of(sides)) {
      const vec3 out{way.x, 0, -way.y};
      add_vertex(out * profile[i].x + kUp * profile[i].y, out * run.y - kUp * run.x);
    }
  }
  stitch(profile.size(), sides);
}

void Modeller::ball(vec3 centre, float radius, int sides) const {
  const int bands = std::clamp(sides * 2 / 3, 2, kMostSegments);
  std::array<vec2, kMostSegments + 1> profile{};
  for (int i = 0; i <= bands; ++i) profile[i] = unit(kPi * (share(i, bands) - 0.5F)) * radius;
  at(centre).lathe(std::span{profile}.first(bands + 1), sides);
}

void Modeller::tube(std::span<const vec3> spine, vec2 radii, int sides) const {
  vec3 across{0, 0, 1};
  for (std::size_t i = 0; i < spine.size(); ++i) {
    const vec3 along = direction_or(run_at(spine, i), kUp);
    // Each ring starts where the last one did, so that the tube does not twist.
    across = direction_or(across - along * dot(across, along), {1, 0, 0});
    const float radius = glm::mix(radii.x, radii.y, share(i, spine.size() - 1));
    for (const vec2 way : circle_of(sides)) {
      const vec3 out = across * way.x + cross(along, across) * way.y;
      add_vertex(spine[i] + out * radius, out);
    }
  }
  stitch(spine.size(), sides);
}

void Modeller::pane(vec2 size, int segments) const {
  const float radius = size.x / 2;
  std::array<vec3, kMostSegments + 3> corners{{{-radius, 0, 0}, {radius, 0, 0}}};
  for (int i = 0; i <= segments; ++i) {
    corners[i + 2] = {unit(kPi * share(i, segments)) * radius + vec2{0, size.y - radius}, 0};
  }
  face(std::span{corners}.first(segments + 3));
}

void Modeller::arched_wall(const ArchedWall& wall) const {
  const vec3 back{0, 0, -wall.thickness};
  const auto both_faces = [&](vec3 left, vec3 right) {
    const vec3 top_left{left.x, wall.top, 0};
    const vec3 top_right{right.x, wall.top, 0};
    face({left, right, top_right, top_left});
    face({top_left + back, top_right + back, right + back, left + back});
  };
  const auto soffit = [&](vec3 left, vec3 right) {
    if (wall.thickness > 0) face({left + back, right + back, right, left});
  };
  const auto curve = [&](int i) {
    const vec2 way = unit(kPi * (1 - share(i, wall.segments)));
    return vec3{way * wall.radius + vec2{0, wall.crown - wall.radius}, 0};
  };

  both_faces({-wall.width / 2, wall.bottom, 0}, {-wall.radius, wall.bottom, 0});
  both_faces({wall.radius, wall.bottom, 0}, {wall.width / 2, wall.bottom, 0});
  soffit({-wall.radius, wall.bottom, 0}, curve(0));
  soffit(curve(wall.segments), {wall.radius, wall.bottom, 0});
  for (int i = 0; i < wall.segments; ++i) {
    both_faces(curve(i), curve(i + 1));
    soffit(curve(i), curve(i + 1));
  }
}

void bend(Mesh& mesh, std::size_t first, const World& world, StreetId street) {
  if (first == mesh.vertices.size()) return;
  Stations stations{world, street};
  const float map_bottom = -world.street(street).size.y.to_float();
  for (Vertex& vertex : std::span{mesh.vertices}.subspan(first)) {
    const vec3 flat = vertex.position;
    const Station station = stations.at(flat);
    vertex.pattern = {flat.x + (vertex.finish == Finish::Masonry ? flat.z : 0),
                      flat.y - map_bottom};
    vertex.position = station.point({0, 0, flat.z});
    vertex.normal = station.direction(vertex.normal);
  }
}

}  // namespace handfast::render
