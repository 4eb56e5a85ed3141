#pragma once

#include <memory>

#include "common/level/pack.hpp"
#include "common/level/world.hpp"

namespace handfast {

// A world as it is played, and as it is sent.
struct Edition {
  std::shared_ptr<const World> world;
  Pack pack;
  BlobHash manifest_hash{};

  // Clients fetch the manifest like any blob. Null if there is none with this hash.
  [[nodiscard]] const Bytes* find_blob(const BlobHash& hash) const;
  // It fails if every client would refuse it, as too large.
  [[nodiscard]] Result<> check() const;
};

Edition edition_of(std::shared_ptr<const World> world);

}  // namespace handfast
