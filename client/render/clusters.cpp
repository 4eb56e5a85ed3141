#include "client/render/clusters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

namespace handfast::render {
namespace {

struct Triangle {
  std::uint64_t key = 0;  // the same for all of a cluster
  std::array<std::uint32_t, 3> corners{};
  vec3 normal{};
};

vec3 middle_of(const Bounds& bounds) { return (bounds.min + bounds.max) / 2.0F; }

// Up, down, or one of twelve bearings.
std::uint64_t facing_of(vec3 normal) {
  if (std::abs(normal.y) > 0.7F) return normal.y > 0 ? 14 : 15;
  const vec2 level = abs(ground_plan(normal));
  constexpr float kSlope = 1.732F;  // of 60 degrees
  const unsigned third =
      (level.y * kSlope > level.x ? 1 : 0) + (level.y > level.x * kSlope ? 1 : 0);
  const unsigned half = normal.x > 0 ? third : 5 - third;
  return normal.z > 0 ? half : 11 - half;
}

// Facing counts for most, so that what faces the eye makes a few long runs.
std::uint64_t key_of(vec3 normal, vec3 cell) {
  std::uint64_t key = facing_of(normal);
  for (const float along : {cell.y, cell.x, cell.z}) {
    key = key << 16U | static_cast<std::uint16_t>(static_cast<int>(along));
  }
  return key;
}

std::vector<Triangle> triangles_of(const Mesh& mesh, float cell) {
  const vec3 least = mesh.bounds().min;
  std::vector<Triangle> triangles;
  triangles.reserve(mesh.indices.size() / 3);
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::array corners{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
    const vec3 a = mesh.vertices[corners[0]].position;
    const vec3 b = mesh.vertices[corners[1]].position;
    const vec3 c = mesh.vertices[corners[2]].position;
    const vec3 across = cross(b - a, c - a);
    if (dot(across, across) < 1e-12F) continue;
    const vec3 normal = normalize(across);
    triangles.push_back({key_of(normal, ((a + b + c) / 3.0F - least) / cell), corners, normal});
  }
  return triangles;
}

Cluster append_cluster(Mesh& mesh, std::span<const Triangle> triangles) {
  Cluster cluster{.run = {static_cast<std::uint32_t>(mesh.indices.size()),
                          static_cast<std::uint32_t>(3 * triangles.size())}};
  for (const Triangle& triangle : triangles) {
    cluster.facing += triangle.normal;
    for (const std::uint32_t corner : triangle.corners) {
      cluster.bounds.include(mesh.vertices[corner].position);
      mesh.indices.push_back(corner);
    }
  }
  cluster.facing = normalize(cluster.facing);
  const vec3 middle = middle_of(cluster.bounds);
  for (const Triangle& triangle : triangles) {
    const vec3 corner = mesh.vertices[triangle.corners[0]].position;
    cluster.cos_spread = std::min(cluster.cos_spread, dot(cluster.facing, triangle.normal));
    cluster.slack = std::max(cluster.slack, dot(middle - corner, triangle.normal));
  }
  return cluster;
}

bool are_alike(const Vertex& a, const Vertex& b) {
  return a.position == b.position && a.pattern == b.pattern && a.colour == b.colour &&
         a.finish == b.finish && dot(a.normal, b.normal) > 0.9999F;
}

std::uint32_t hash_of(vec3 position) {
  std::uint32_t hash = 0;
  for (const float along : {position.x, position.y, position.z}) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(along)) * 0x9E3779B1U;
    hash ^= hash >> 15U;
  }
  return hash;
}

}  // namespace

bool Cluster::shows_in(const View& view) const {
  // How far the eye can lie in front of the middle, by the normal that points most towards it.
  const vec3 to_eye = view.eye.origin - middle_of(bounds);
  const float along = dot(to_eye, facing);
  const float aside_squared = std::max(0.0F, dot(to_eye, to_eye) - along * along);
  const float sin_squared = std::max(0.0F, 1 - cos_spread * cos_spread);
  const float ahead = along * cos_spread + std::sqrt(aside_squared * sin_squared);
  return (along > 0 || ahead + slack > 0) && view.sees(bounds);
}

void weld(Mesh& mesh) {
  constexpr std::uint32_t kFree = ~0U;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.vertices.size() + 1), kFree);
  std::vector<std::uint32_t> renumbered;
  std::vector<Vertex> kept;
  const std::size_t mask = table.size() - 1;
  for (const Vertex& vertex : mesh.vertices) {
    std::size_t slot = hash_of(vertex.position) & mask;
    while (table[slot] != kFree && !are_alike(kept[table[slot]], vertex)) slot = (slot + 1) & mask;
    if (table[slot] == kFree) {
      table[slot] = static_cast<std::uint32_t>(kept.size());
      kept.push_back(vertex);
    }
    renumbered.push_back(table[slot]);
  }
  for (std::uint32_t& index : mesh.indices) index = renumbered[index];
  mesh.vertices = std::move(kept);
}

std::vector<Cluster> sort_into_clusters(Mesh& mesh, float cell) {
  std::vector<Triangle> triangles = triangles_of(mesh, cell);
  std::ranges::stable_sort(triangles, {}, &Triangle::key);
  mesh.indices.clear();
  std::vector<Cluster> clusters;
  for (auto first = triangles.begin(); first != triangles.end();) {
    const auto end =
        std::ranges::upper_bound(first, triangles.end(), first->key, {}, &Triangle::key);
    clusters.push_back(append_cluster(mesh, {std::exchange(first, end), end}));
  }
  return clusters;
}

std::vector<IndexRun> runs_in(const std::vector<Cluster>& clusters, const View& view) {
  std::vector<IndexRun> runs;
  for (const Cluster& cluster : clusters) {
    if (!cluster.shows_in(view)) continue;
    if (!runs.empty() && runs.back().first + runs.back().count == cluster.run.first) {
      runs.back().count += cluster.run.count;
    } else {
      runs.push_back(cluster.run);
    }
  }
  return runs;
}

}  // namespace handfast::render
