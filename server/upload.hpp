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

  // Replaces any earlier request. False if the edition lacks one.
  [[nodiscard]] bool start(const Edition& edition, const Want& want);
  [[nodiscard]] bool is_done() const { return left_.empty(); }
  Chunk next();

 private:
  std::vector<Edition::Blob> left_;  // the next one last
  std::size_t sent_ = 0;             // of that one
};

}  // namespace handfast
