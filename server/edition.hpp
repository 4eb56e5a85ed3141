#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/level/pack.hpp"
#include "common/level/world.hpp"
#include "common/os/spool.hpp"

namespace handfast {

// A world as it is played, and as it is sent.
struct Edition {
  using Blob = std::shared_ptr<const os::Spool>;

  std::shared_ptr<const World> world;
  BlobHash manifest_hash{};
  std::map<BlobHash, Blob> blobs;           // the manifest too, which clients fetch like any other
  std::vector<std::string> tunes_left_out;  // files that have changed since the world was read

  [[nodiscard]] ByteView manifest() const { return blobs.at(manifest_hash)->view(); }
  // It reads all that is on disk.
  [[nodiscard]] Pack pack() const;
  // It fails if every client would refuse it, as too large.
  [[nodiscard]] Result<> check() const;
};

Edition edition_of(std::shared_ptr<const World> world);
// For a world that nothing else plays, which can let go of its long tunes. `pack` must be its own.
Edition edition_of(World world, Pack pack);

}  // namespace handfast
