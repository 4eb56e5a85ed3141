#include "client/render/patch_cache.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "client/render/footing.hpp"

namespace handfast::render {
namespace {

constexpr float kComfortableBytes = 256 << 20U;
constexpr float kComfortableEntries = 6000;

}  // namespace

float least_depth(const Bounds& bounds, const View& view) {
  const vec3 nearest = mix(bounds.min, bounds.max, step(vec3{0}, view.eye.outward()));
  return view.depth_of(nearest);
}

void PatchCache::Entry::draw(const View& view) const {
  // What stands wholly above the eye may show by nothing but its stilts, which clusters lack.
  if (clusters.empty() || stilts_for(bounds, view) > kFeetBelowEye) return mesh.draw();
  mesh.draw(runs_in(clusters, view));
}

void PatchCache::Entry::draw_before(float depth, const View& view) const {
  std::vector<Cluster> near;
  std::ranges::copy_if(clusters, std::back_inserter(near), [&](const Cluster& cluster) {
    return least_depth(cluster.bounds, view) < depth;
  });
  mesh.draw(runs_in(near, view));
}

const PatchCache::Entry* PatchCache::find(const PatchKey& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  found->second.used_at = frame_;
  return &found->second;
}

const PatchCache::Entry& PatchCache::store(BuiltPatch built) {
  if (const Entry* known = find(built.key)) return *known;
  const Mesh& mesh = built.patch.mesh;
  Entry& entry = entries_[built.key];
  entry.mesh.upload(mesh, GL_STATIC_DRAW);
  entry.clusters = std::move(built.clusters);
  entry.sprites = std::move(built.patch.sprites);
  entry.bounds = built.bounds;
  entry.bytes = std::span{mesh.vertices}.size_bytes() + std::span{mesh.indices}.size_bytes();
  entry.used_at = frame_;
  bytes_ += entry.bytes;
  return entry;
}

float PatchCache::fullness() const {
  return std::max(static_cast<float>(bytes_) / kComfortableBytes,
                  static_cast<float>(entries_.size()) / kComfortableEntries);
}

void PatchCache::end_frame() {
  // Only a few in a frame, so that no frame is long, but more than a frame brings in.
  constexpr int kMostForgotten = 3;
  ++frame_;
  for (int count = 0; count < kMostForgotten && fullness() > 1; ++count) {
    const auto oldest = std::ranges::min_element(
        entries_, {}, [](const auto& entry) { return entry.second.used_at; });
    if (frame_ - oldest->second.used_at <= kKeptFrames) return;
    bytes_ -= oldest->second.bytes;
    entries_.erase(oldest);
  }
}

}  // namespace handfast::render
