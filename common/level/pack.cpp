#include "common/level/pack.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>

#include "common/level/limits.hpp"
#include "common/level/media.hpp"
#include "common/level/street_blob.hpp"
#include "common/level/tunes.hpp"
#include "schemas/pack_generated.h"

namespace handfast {
namespace {

struct Manifest {
  std::string world_name;
  std::vector<BlobEntry> blobs;  // the streets, and then the images and tunes
  std::size_t streets = 0;
};

Result<Manifest> read_manifest(ByteView bytes) {
  constexpr const char* kDamaged = "the world's manifest is damaged";
  if (bytes.size() > kMaxManifestBytes) return fail(kDamaged);
  const Bytes aligned{bytes.begin(), bytes.end()};
  flatbuffers::Verifier verifier{aligned.data(), aligned.size()};
  if (!packed::VerifyManifestBuffer(verifier)) return fail(kDamaged);
  const packed::Manifest& stored = *packed::GetManifest(aligned.data());
  if (stored.version() != kPackVersion) {
    return fail("the world is packed in format " + std::to_string(stored.version()) +
                ", and this Handfast reads format " + std::to_string(kPackVersion));
  }
  if (stored.streets()->size() > kMaxStreets) return fail("the world has too many streets");
  std::vector<const packed::Blob*> listed{stored.streets()->begin(), stored.streets()->end()};
  if (const auto* media = stored.media()) {
    if (media->size() > kMaxMediaFiles) return fail("the world has too many images and tunes");
    for (const packed::Blob* blob : *media) listed.push_back(blob);
  }

  Manifest manifest{.world_name = stored.name()->str(), .streets = stored.streets()->size()};
  std::set<BlobHash> seen;
  std::uint64_t total = 0;
  for (const packed::Blob* blob : listed) {
    BlobEntry entry{.size = blob->size()};
    std::copy_n(blob->hash()->Data(), entry.hash.size(), entry.hash.begin());
    if (entry.size == 0 || !seen.insert(entry.hash).second) return fail(kDamaged);
    total += entry.size;
    if (entry.size > kMaxBlobBytes || total > kMaxPackBytes) {
      return fail("the world's pack is too large");
    }
    manifest.blobs.push_back(entry);
  }
  return manifest;
}

Result<const Bytes*> find_blob(const Pack& pack, const BlobEntry& entry, const std::string& what) {
  const auto found = pack.blobs.find(entry.hash);
  if (found == pack.blobs.end()) return fail("the world's pack lacks " + what);
  const Bytes& blob = found->second;
  if (blob.size() != entry.size || hash_blob(blob) != entry.hash) {
    return fail(what + "'s data does not match its hash");
  }
  return &blob;
}

// Their names come from their bytes, so a pack cannot choose one.
Result<Media> read_media(const Pack& pack, std::span<const BlobEntry> entries) {
  Media media;
  for (const BlobEntry& entry : entries) {
    const auto blob = find_blob(pack, entry, "an image or a tune");
    if (!blob) return fail(blob.error());
    const auto header = read_media_header(**blob);
    if (!header) return fail("an image or a tune: " + header.error().message);
    media.emplace(media_name(**blob, header->kind), std::make_shared<const Bytes>(**blob));
  }
  return media;
}

Street without_tunes(Street street, const std::set<std::string, std::less<>>& lost) {
  for (Object& object : street.objects) {
    for (const PropertySpec& property : spec_of(object.kind).properties) {
      if (lost.contains(object.text(property.key))) object.set_text(property.key, "");
    }
  }
  return street;
}

}  // namespace

BlobHash hash_blob(ByteView blob) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(blob.data(), blob.size()));
  return std::to_array(canonical.digest);
}

// This folder links no library, so it cannot share libsodium's to_hex(), which is for secrets.
std::string hex_of(const BlobHash& hash) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : hash) hex += {kDigits[byte >> 4U], kDigits[byte & 0xFU]};
  return hex;
}

Pack write_pack(const World& world) { return write_pack(world, nullptr); }

Pack write_pack(const World& world, const ReadFile& read, std::vector<std::string>* left_out) {
  Pack pack;
  const auto add = [&](std::vector<packed::Blob>& entries, Bytes blob) {
    const BlobHash hash = hash_blob(blob);
    entries.emplace_back(flatbuffers::make_span(hash), static_cast<std::uint32_t>(blob.size()));
    pack.blobs.emplace(hash, std::move(blob));
  };
  Media files = world.media();
  std::set<std::string, std::less<>> lost;
  for (const auto& [name, path] : world.tune_files()) {
    Bytes tune = read ? read(path, kMaxBlobBytes).value_or(Bytes{}) : Bytes{};
    if (media_name(tune, MediaKind::Vorbis) == name) {
      files[name] = std::make_shared<const Bytes>(std::move(tune));
    } else {
      lost.insert(name);
      if (left_out != nullptr) left_out->push_back(path);
    }
  }
  std::vector<packed::Blob> streets;
  for (const Street& street : world.streets()) {
    add(streets,
        lost.empty() ? write_street_blob(street) : write_street_blob(without_tunes(street, lost)));
  }
  std::vector<packed::Blob> media;
  for (const auto& [name, bytes] : files) add(media, *bytes);
  flatbuffers::FlatBufferBuilder builder;
  packed::FinishManifestBuffer(
      builder, packed::CreateManifestDirect(builder, kPackVersion, world.name().c_str(), &streets,
                                            media.empty() ? nullptr : &media));
  pack.manifest.assign(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  return pack;
}

Result<std::vector<BlobEntry>> list_blobs(ByteView manifest) {
  return read_manifest(manifest).map([](Manifest read) { return std::move(read.blobs); });
}

Result<World> read_pack(const Pack& pack) {
  auto manifest = read_manifest(pack.manifest);
  if (!manifest) return fail(manifest.error());
  std::vector<Street> streets;
  std::uint64_t nodes = 0;
  std::uint64_t objects = 0;
  const std::span<const BlobEntry> entries{manifest->blobs};
  for (const BlobEntry& entry : entries.first(manifest->streets)) {
    const auto blob = find_blob(pack, entry, "a street");
    if (!blob) return fail(blob.error());
    auto street = read_street_blob(**blob);
    if (!street) return fail(street.error());
    // A path takes far more room unpacked than packed, so this limit cannot wait for the others.
    nodes += street->path.spec().nodes.size();
    if (nodes > kMaxWorldPathNodes) return fail("the world has too many path nodes");
    objects += street->objects.size();
    if (objects > kMaxWorldObjects) return fail("the world has too many objects");
    streets.push_back(std::move(*street));
  }
  auto media = read_media(pack, entries.subspan(manifest->streets));
  if (!media) return fail(media.error());
  return World::assemble(std::move(manifest->world_name), std::move(streets), std::move(*media));
}

}  // namespace handfast
