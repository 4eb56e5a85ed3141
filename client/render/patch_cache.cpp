#include "client/render/patch_cache.hpp"

namespace handfast::render {
namespace {

constexpr std::size_t kComfortableEntries = 200;
constexpr std::uint64_t kStaleFrames = 600;

}  // namespace

const PatchCache::Entry& PatchCache::get(const Parcel& parcel, Detail detail,
                                         const std::function<Patch()>& build) {
  const auto [place, is_new] =
      entries_.try_emplace({parcel.kind, parcel.index.x, parcel.index.y, detail});
  Entry& entry = place->second;
  if (is_new) {
    Patch patch = build();
    entry.mesh.upload(patch.mesh, GL_STATIC_DRAW);
    entry.bounds = patch.mesh.bounds();
    entry.sprites = std::move(patch.sprites);
  }
  entry.used_at = frame_;
  return entry;
}

void PatchCache::end_frame() {
  ++frame_;
  if (entries_.size() <= kComfortableEntries) return;
  std::erase_if(entries_,
                [&](const auto& entry) { return frame_ - entry.second.used_at > kStaleFrames; });
}

}  // namespace handfast::render
