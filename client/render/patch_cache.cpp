#include "client/render/patch_cache.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace handfast::render {
namespace {

constexpr float kComfortableBytes = 256 << 20U;
constexpr float kComfortableEntries = 6000;

}  // namespace

void PatchCache::Entry::draw(const View& view) const {
  if (clusters.empty()) return mesh.draw();
  mesh.draw(runs_in(clusters, view));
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
