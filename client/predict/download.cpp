#include "client/predict/download.hpp"

#include <algorithm>
#include <utility>

#include "common/level/limits.hpp"

namespace handfast {

Download::Download(const Welcome& welcome, ClientStore& store)
    : store_{store},
      epoch_{welcome.epoch},
      manifest_{welcome.manifest_hash, welcome.manifest_size} {}

Result<std::optional<Want>> Download::next_want() {
  if (asked_for_ > 0) return std::nullopt;
  if (!entries_) {
    if (manifest_.size > kMaxManifestBytes) return fail("its manifest is too large");
    if (const Bytes* manifest = store_.find_blob(manifest_)) {
      auto entries = list_blobs(*manifest);
      if (!entries) return fail(entries.error());
      entries_ = *entries;
      entries->push_back({manifest_.hash, static_cast<std::uint32_t>(manifest->size())});
      store_.keep_only(*entries);
    }
    for (const BlobEntry& entry : entries_.value_or(std::vector{manifest_})) {
      if (store_.find_blob(entry) != nullptr) continue;
      missing_.push_back(entry);
      bytes_missing_ += entry.size;
    }
  }
  if (missing_.empty()) return std::nullopt;
  Want want{.epoch = epoch_};
  asked_for_ = std::min(missing_.size(), kMaxWantedBlobs);
  for (std::size_t index = 0; index < asked_for_; ++index) {
    want.hashes.push_back(missing_[index].hash);
  }
  return want;
}

Result<bool> Download::add(const Chunk& chunk) {
  if (chunk.bytes.empty()) return fail("it sent an empty part");
  if (asked_for_ == 0 || partial_.size() + chunk.bytes.size() > missing_.front().size) {
    return fail("it sent more than was asked for");
  }
  const BlobEntry entry = missing_.front();
  partial_.insert(partial_.end(), chunk.bytes.begin(), chunk.bytes.end());
  bytes_received_ += chunk.bytes.size();
  if (partial_.size() < entry.size) return false;
  if (hash_blob(partial_) != entry.hash) return fail("a part does not match its hash");
  store_.add_blob(entry.hash, std::exchange(partial_, {}));
  missing_.pop_front();
  --asked_for_;
  return true;
}

double Download::progress() const {
  if (!entries_ || bytes_missing_ == 0) return 0;
  return static_cast<double>(bytes_received_) / static_cast<double>(bytes_missing_);
}

Pack Download::pack() const {
  Pack pack{*store_.find_blob(manifest_)};
  for (const BlobEntry& entry : *entries_) pack.blobs[entry.hash] = *store_.find_blob(entry);
  return pack;
}

}  // namespace handfast
