#include "client/predict/blob_cache.hpp"

#include <algorithm>
#include <system_error>

#include "common/net/keys.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;

// A small file still takes a block, and this also bounds how many there are.
constexpr std::uintmax_t kLeastFileBytes = 4096;

struct CachedFile {
  fs::file_time_type used_at;
  std::uintmax_t size = 0;
  fs::path path;
};

}  // namespace

fs::path BlobCache::path_of(const BlobHash& hash) const { return folder_ / to_hex(hash); }

std::optional<Bytes> BlobCache::find(const BlobEntry& entry) const {
  auto blob = os::read_file(path_of(entry.hash), entry.size);
  if (!blob || hash_blob(*blob) != entry.hash) return std::nullopt;
  return std::move(*blob);
}

void BlobCache::update(const std::map<BlobHash, Bytes>& added,
                       const std::vector<BlobHash>& in_use) const {
  for (const auto& [hash, blob] : added) {
    if (!os::write_expendable_file(path_of(hash), blob)) break;
  }
  const auto now = fs::file_time_type::clock::now();
  std::error_code ignored;
  for (const BlobHash& hash : in_use) fs::last_write_time(path_of(hash), now, ignored);
  if (!added.empty()) prune();
}

void BlobCache::prune() const {
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry{folder_, error}, end; entry != end; entry.increment(error)) {
    std::error_code unreadable;
    const std::uintmax_t size = entry->file_size(unreadable);
    if (unreadable) continue;
    files.push_back(
        {entry->last_write_time(unreadable), std::max(size, kLeastFileBytes), entry->path()});
  }
  std::ranges::sort(files, std::ranges::greater{}, &CachedFile::used_at);
  std::uintmax_t total = 0;
  for (const CachedFile& file : files) {
    total += file.size;
    if (total > max_bytes_) fs::remove(file.path, error);
  }
}

}  // namespace handfast
