#include "server/upload.hpp"

#include <algorithm>

namespace handfast {

bool Upload::start(const Edition& edition, const Want& want) {
  std::vector<ByteView> blobs;
  for (const BlobHash& hash : want.hashes) {
    const Bytes* blob = edition.find_blob(hash);
    if (blob == nullptr) return false;
    blobs.emplace_back(*blob);
  }
  left_.assign(blobs.rbegin(), blobs.rend());
  return true;
}

Chunk Upload::next() {
  ByteView& blob = left_.back();
  const ByteView part = blob.first(std::min(blob.size(), kChunkBytes));
  blob = blob.subspan(part.size());
  if (blob.empty()) left_.pop_back();
  return {Bytes(part.begin(), part.end())};
}

}  // namespace handfast
