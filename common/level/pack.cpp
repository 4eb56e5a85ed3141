#include "common/level/pack.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <set>
#include <string>

#include "common/level/limits.hpp"
#include "common/level/street_blob.hpp"
#include "schemas/pack_generated.h"

namespace handfast {
namespace {

struct Manifest {
  std::string world_name;
  std::vector<BlobEntry> streets;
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

  Manifest manifest{stored.name()->str()};
  std::set<BlobHash> seen;
  std::uint64_t total = 0;
  for (const packed::Blob* blob : *stored.streets()) {
    BlobEntry entry{.size = blob->size()};
    std::copy_n(blob->hash()->Data(), entry.hash.size(), entry.hash.begin());
    if (entry.size == 0 || !seen.insert(entry.hash).second) return fail(kDamaged);
    total += entry.size;
    if (entry.size > kMaxBlobBytes || total > kMaxPackBytes) {
      return fail("the world's pack is too large");
    }
    manifest.streets.push_back(entry);
  }
  return manifest;
}

}  // namespace

BlobHash hash_blob(ByteView blob) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(blob.data(), blob.size()));
  return std::to_array(canonical.digest);
}

std::string hex_of(const BlobHash& hash) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : hash) hex += {kDigits[byte >> 4U], kDigits[byte & 0xFU]};
  return hex;
}

Pack write_pack(const World& world) {
  Pack pack;
  std::vector<packed::Blob> entries;
  for (const Street& street : world.streets()) {
    Bytes blob = write_street_blob(street);
    const BlobHash hash = hash_blob(blob);
    entries.emplace_back(flatbuffers::make_span(hash), static_cast<std::uint32_t>(blob.size()));
    pack.blobs.emplace(hash, std::move(blob));
  }
  flatbuffers::FlatBufferBuilder builder;
  packed::FinishManifestBuffer(
      builder, packed::CreateManifestDirect(builder, kPackVersion, world.name().c_str(), &entries));
  pack.manifest.assign(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  return pack;
}

Result<std::vector<BlobEntry>> list_blobs(ByteView manifest) {
  return read_manifest(manifest).map([](Manifest read) { return std::move(read.streets); });
}

Result<World> read_pack(const Pack& pack) {
  auto manifest = read_manifest(pack.manifest);
  if (!manifest) return fail(manifest.error());
  std::vector<Street> streets;
  std::uint64_t nodes = 0;
  for (const BlobEntry& entry : manifest->streets) {
    const auto found = pack.blobs.find(entry.hash);
    if (found == pack.blobs.end()) return fail("the world's pack lacks a street");
    const Bytes& blob = found->second;
    if (blob.size() != entry.size || hash_blob(blob) != entry.hash) {
      return fail("a street's data does not match its hash");
    }
    auto street = read_street_blob(blob);
    if (!street) return fail(street.error());
    // A path takes far more room unpacked than packed, so this limit cannot wait for the others.
    nodes += street->path.spec().nodes.size();
    if (nodes > kMaxWorldPathNodes) return fail("the world has too many path nodes");
    streets.push_back(std::move(*street));
  }
  return World::assemble(std::move(manifest->world_name), std::move(streets));
}

}  // namespace handfast
