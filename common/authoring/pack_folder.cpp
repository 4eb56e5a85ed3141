#include "common/authoring/pack_folder.hpp"

#include <set>
#include <string>
#include <utility>

#include "common/level/limits.hpp"
#include "common/os/files.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "world.manifest";
constexpr std::string_view kHexDigits = "0123456789abcdef";

std::string blob_name(const BlobHash& hash) { return hex_of(hash) + ".blob"; }

bool is_blob(const fs::path& file) {
  const std::string stem = file.stem().string();
  return file.extension() == ".blob" && stem.size() == 2 * BlobHash{}.size() &&
         stem.find_first_not_of(kHexDigits) == std::string::npos;
}

// Says whether it wrote.
Result<bool> update(const fs::path& file, const Bytes& bytes) {
  if (const auto old = os::read_file(file, bytes.size()); old && *old == bytes) return false;
  return os::write_file(file, bytes).map([] { return true; });
}

}  // namespace

// In this order, the manifest never names a blob that is not there.
Result<PackChanges> save_pack(const Pack& pack, const fs::path& folder) {
  PackChanges changes;
  std::set<fs::path> current;
  for (const auto& [hash, blob] : pack.blobs) {
    current.insert(blob_name(hash));
    const auto wrote = update(folder / blob_name(hash), blob);
    if (!wrote) return fail(wrote.error());
    if (*wrote) ++changes.written;
  }
  if (auto done = update(folder / kManifestName, pack.manifest); !done) return fail(done.error());
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    if (!is_blob(entry->path()) || current.contains(entry->path().filename())) continue;
    if (!fs::remove(entry->path(), error)) break;
    ++changes.removed;
  }
  if (error) return fail(folder.string() + ": " + error.message());
  return changes;
}

Result<Pack> load_pack(const fs::path& folder) {
  auto manifest = os::read_file(folder / kManifestName, kMaxManifestBytes);
  if (!manifest) return fail(manifest.error());
  Pack pack{.manifest = std::move(*manifest)};
  const auto entries = list_blobs(pack.manifest);
  if (!entries) return fail(entries.error());
  for (const BlobEntry& entry : *entries) {
    auto blob = os::read_file(folder / blob_name(entry.hash), entry.size);
    if (!blob) return fail(blob.error());
    pack.blobs.emplace(entry.hash, std::move(*blob));
  }
  return pack;
}

}  // namespace handfast::authoring
