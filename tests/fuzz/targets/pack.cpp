// A pack. The first part says where to play, and each of the others is a blob, for which a manifest
// is made. An input of one part is an exported world as it stands, or else a manifest.

#include "common/level/pack.hpp"

#include "common/authoring/world_file.hpp"
#include "common/level/media.hpp"
#include "common/net/wire.hpp"
#include "schemas/pack_generated.h"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::fuzz {
namespace {

Pack pack_of(std::span<const Bytes> blobs) {
  constexpr std::size_t kHeadBytes = 8;
  Pack pack;
  std::vector<packed::Blob> streets;
  std::vector<packed::Blob> media;
  for (const Bytes& blob : blobs) {
    const bool is_street =
        blob.size() >= kHeadBytes && flatbuffers::BufferHasIdentifier(blob.data(), "HFST");
    const BlobHash hash = hash_blob(blob);
    (is_street ? streets : media).emplace_back(flatbuffers::make_span(hash), blob.size());
    pack.blobs.emplace(hash, blob);
  }
  flatbuffers::FlatBufferBuilder builder;
  packed::FinishManifestBuffer(
      builder, packed::CreateManifestDirect(builder, kPackVersion, "fuzzed", &streets, &media));
  pack.manifest.assign(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  return pack;
}

void use(const Result<World>& world, std::uint32_t choice) {
  if (!is_accepted(world)) return;
  visit(*world, choice);
  // It costs as much as all the rest.
  if (choice % 4 != 0) return;
  const Pack again = write_pack(*world);
  require(write_pack(must(read_pack(again))).manifest == again.manifest, "a pack reads back");
}

void run(ByteView input) {
  const std::vector<Bytes> parts = parts_of(input);
  if (parts.size() > 1) {
    const auto choice = WireReader{parts[0]}.number<std::uint32_t>();
    return use(read_pack(pack_of(std::span{parts}.subspan(1))), choice);
  }
  is_accepted(list_blobs(input));
  use(authoring::load_world_file(put_file(fresh_folder() / "fuzzed.world", input)), 0);
}

Bytes input_of(const World& world, std::uint8_t choice, const std::vector<Bytes>& more = {}) {
  const Pack pack = write_pack(world);
  std::vector<Bytes> parts{{0, 0, 0, choice}};
  for (const BlobEntry& entry : must(list_blobs(pack.manifest))) {
    parts.push_back(pack.blobs.at(entry.hash));
  }
  parts.insert(parts.end(), more.begin(), more.end());
  return joined(parts);
}

std::vector<Bytes> seeds() {
  const auto file = fresh_folder() / "seed.world";
  const World pond = excerpt({"long_pond"});
  must(authoring::save_world_file(pond, file));
  std::vector<Bytes> all{
      bytes_in(file), write_pack(pond).manifest,
      input_of(pond, 0, {bytes_of(test::jpeg_header(8, 8)), bytes_of(test::vorbis_header("la"))}),
      input_of(excerpt({"lanes", "crescent", "mews", "high_road", "quay"}), 4)};
  for (const Street& street : yard().streets()) all.push_back(input_of(excerpt({street.name}), 4));
  for (std::uint8_t choice = 0; small_world()->find_object(kFirstObjectEntity + choice) != nullptr;
       ++choice) {
    all.push_back(input_of(*small_world(), choice));
  }
  return all;
}

}  // namespace

const Target pack_target{"pack", run, seeds};

}  // namespace handfast::fuzz
