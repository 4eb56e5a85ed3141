#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/level/world.hpp"

namespace handfast {

// Rises when an older reader would misread a pack.
constexpr std::uint32_t kPackVersion = 1;

// XXH3-128 of a blob, in its canonical byte order.
using BlobHash = std::array<std::uint8_t, 16>;

// A compiled world as it is stored and sent: a manifest, and the blobs that it names by hash.
struct Pack {
  Bytes manifest;
  std::map<BlobHash, Bytes> blobs;
};

struct BlobEntry {
  BlobHash hash{};
  std::uint32_t size = 0;
};

BlobHash hash_blob(ByteView blob);
std::string hex_of(const BlobHash& hash);

// The same world always gives the same bytes.
Pack write_pack(const World& world);

// These two distrust their input, which may come from a stranger's server.
[[nodiscard]] Result<std::vector<BlobEntry>> list_blobs(ByteView manifest);
[[nodiscard]] Result<World> read_pack(const Pack& pack);

}  // namespace handfast
