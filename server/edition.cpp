#include "server/edition.hpp"

#include <utility>

#include "common/level/media.hpp"
#include "common/level/tunes.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

Edition spooled(Pack pack) {
  Edition edition{.manifest_hash = hash_blob(pack.manifest)};
  pack.blobs.emplace(edition.manifest_hash, std::move(pack.manifest));
  for (auto& [hash, blob] : pack.blobs) {
    edition.blobs.emplace(hash, std::make_shared<const os::Spool>(std::move(blob)));
  }
  return edition;
}

}  // namespace

Pack Edition::pack() const {
  Pack whole;
  for (const auto& [hash, blob] : blobs) {
    Bytes& copy = hash == manifest_hash ? whole.manifest : whole.blobs[hash];
    copy.assign(blob->view().begin(), blob->view().end());
    blob->rest();
  }
  return whole;
}

Result<> Edition::check() const {
  return list_blobs(manifest()).map([](const auto& /*blobs*/) {});
}

Edition edition_of(std::shared_ptr<const World> world) {
  std::vector<std::string> left_out;
  Edition edition = spooled(write_pack(*world, os::read_file, &left_out));
  edition.world = std::move(world);
  edition.tunes_left_out = std::move(left_out);
  return edition;
}

Edition edition_of(World world, Pack pack) {
  Edition edition = spooled(std::move(pack));
  for (const auto& [name, bytes] : Media{world.media()}) {
    if (read_media_header(*bytes)->kind != MediaKind::Vorbis) continue;
    std::string file = edition.blobs.at(hash_blob(*bytes))->path();
    if (!file.empty()) world.leave_on_disk(name, std::move(file));
  }
  edition.world = std::make_shared<const World>(std::move(world));
  return edition;
}

}  // namespace handfast
