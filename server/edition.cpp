#include "server/edition.hpp"

#include <utility>

#include "common/authoring/pack_size.hpp"
#include "common/level/tunes.hpp"
#include "common/os/files.hpp"

namespace handfast {

const Bytes* Edition::find_blob(const BlobHash& hash) const {
  if (hash == manifest_hash) return &pack.manifest;
  const auto found = pack.blobs.find(hash);
  return found == pack.blobs.end() ? nullptr : &found->second;
}

Result<> Edition::check() const { return authoring::check_pack_size(pack); }

Edition edition_of(std::shared_ptr<const World> world) {
  Pack pack = write_pack(*world, os::read_file);
  const BlobHash manifest_hash = hash_blob(pack.manifest);
  return {std::move(world), std::move(pack), manifest_hash};
}

}  // namespace handfast
