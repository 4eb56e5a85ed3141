#pragma once

#include <cstddef>
#include <filesystem>

#include "common/base/result.hpp"
#include "common/level/pack.hpp"

namespace handfast::authoring {

struct PackChanges {
  std::size_t written = 0;  // blobs
  std::size_t removed = 0;
};

// Stores a pack as `world.manifest` and a HASH.blob for each blob. It writes only what differs,
// removes the blobs of an earlier pack, and leaves other files alone.
[[nodiscard]] Result<PackChanges> save_pack(const Pack& pack, const std::filesystem::path& folder);
// Only read_pack() checks what is in the blobs.
[[nodiscard]] Result<Pack> load_pack(const std::filesystem::path& folder);

}  // namespace handfast::authoring
