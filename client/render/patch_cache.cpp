#include "client/render/patch_cache.hpp"

#include <chrono>
#include <span>
#include <utility>

namespace handfast::render {
namespace {

constexpr std::size_t kComfortableBytes = std::size_t{192} << 20U;
constexpr std::size_t kComfortableEntries = 2000;
constexpr std::uint64_t kStaleFrames = 600;

}  // namespace

const PatchCache::Entry& PatchCache::get(const Parcel& parcel, Detail detail, const Build& build) {
  const Key key = key_of(parcel, detail);
  if (!keep(parcel, detail)) {
    store(key, is_preparing() && preparing_ == key ? prepared_.get() : build());
  }
  return entries_.at(key);
}

bool PatchCache::keep(const Parcel& parcel, Detail detail) {
  const auto found = entries_.find(key_of(parcel, detail));
  if (found != entries_.end()) found->second.used_at = frame_;
  return found != entries_.end();
}

void PatchCache::prepare(const Parcel& parcel, Detail detail, Build build) {
  preparing_ = key_of(parcel, detail);
  prepared_ = std::async(std::launch::async, std::move(build));
}

void PatchCache::store(const Key& key, Patch patch) {
  Entry& entry = entries_[key];
  entry.mesh.upload(patch.mesh, GL_STATIC_DRAW);
  entry.bounds = patch.mesh.bounds();
  entry.sprites = std::move(patch.sprites);
  entry.bytes =
      std::span{patch.mesh.vertices}.size_bytes() + std::span{patch.mesh.indices}.size_bytes();
  entry.used_at = frame_;
  bytes_ += entry.bytes;
}

void PatchCache::end_frame() {
  if (is_preparing() && prepared_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
    store(preparing_, prepared_.get());
  }
  ++frame_;
  if (bytes_ <= kComfortableBytes && entries_.size() <= kComfortableEntries) return;
  std::erase_if(entries_, [&](const auto& entry) {
    const bool stale = frame_ - entry.second.used_at > kStaleFrames;
    if (stale) bytes_ -= entry.second.bytes;
    return stale;
  });
}

}  // namespace handfast::render
