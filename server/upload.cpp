#include "server/upload.hpp"

#include <algorithm>

namespace handfast {

bool Upload::start(const Edition& edition, const Want& want) {
  std::vector<Edition::Blob> blobs;
  for (const BlobHash& hash : want.hashes) {
    const auto found = edition.blobs.find(hash);
    if (found == edition.blobs.end()) return false;
    blobs.push_back(found->second);
  }
  left_.assign(blobs.rbegin(), blobs.rend());
  sent_ = 0;
  return true;
}

Chunk Upload::next() {
  const os::Spool& blob = *left_.back();
  const ByteView unsent = blob.view().subspan(sent_);
  const ByteView part = unsent.first(std::min(unsent.size(), kChunkBytes));
  Chunk chunk{Bytes(part.begin(), part.end())};
  blob.rest();
  sent_ += part.size();
  if (part.size() == unsent.size()) {
    left_.pop_back();
    sent_ = 0;
  }
  return chunk;
}

}  // namespace handfast
