#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

// A replay file is a preamble and then records, each with its own size and checksum, so that a
// reader can tell a file that was cut short from one that is damaged.

namespace handfast::replay {

// Rises when an older reader would misread a replay.
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20U;

Bytes preamble();
// What to append to a file so that it holds `record`.
Bytes framed(ByteView record);

struct Records {
  std::vector<ByteView> whole;  // each as aligned as the file's first byte, up to 8
  bool is_cut_short = false;    // a part of another follows them
};

[[nodiscard]] Result<Records> split_records(ByteView file);

}  // namespace handfast::replay
