#include "server/upload.hpp"

#include <algorithm>

namespace handfast {

bool Upload::start(const Pack& pack, const Want& want) {
  std::vector<ByteView> blobs;
  for (const BlobHash& hash : want.hashes) {
    const auto blob = pack.blobs.find(hash);
    if (blob == pack.blobs.end()) return false;
    blobs.emplace_back(blob->second);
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
