#pragma once

#include <cstddef>
#include <vector>

#include "common/net/control.hpp"

namespace handfast {

// The blobs that one client has asked for, cut into chunks.
class Upload {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{8} << 10U;

  // Replaces any earlier request. False if the pack lacks one of them. `pack` must outlive this.
  [[nodiscard]] bool start(const Pack& pack, const Want& want);
  [[nodiscard]] bool is_done() const { return left_.empty(); }
  Chunk next();

 private:
  std::vector<ByteView> left_;  // the next one last
};

}  // namespace handfast
