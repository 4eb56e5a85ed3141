#pragma once

#include <cstddef>
#include <vector>

#include "common/net/control.hpp"
#include "server/edition.hpp"

namespace handfast {

// The blobs that one client has asked for, cut into chunks.
class Upload {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{8} << 10U;

  // Replaces any earlier request. False if the edition lacks one. It must outlive the upload.
  [[nodiscard]] bool start(const Edition& edition, const Want& want);
  [[nodiscard]] bool is_done() const { return left_.empty(); }
  Chunk next();

 private:
  std::vector<ByteView> left_;  // the next one last
};

}  // namespace handfast
