#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/level/limits.hpp"
#include "common/level/pack.hpp"

namespace handfast {

// Downloaded blobs on disk. Nothing here is an error: what is lost is downloaded again.
class BlobCache {
 public:
  static constexpr std::uintmax_t kMaxBytes = std::uintmax_t{4} * kMaxPackBytes;

  explicit BlobCache(std::filesystem::path folder, std::uintmax_t max_bytes = kMaxBytes)
      : folder_{std::move(folder)}, max_bytes_{max_bytes} {}

  [[nodiscard]] std::filesystem::path path_of(const BlobHash& hash) const;
  // Nothing if it is missing or damaged.
  [[nodiscard]] std::optional<Bytes> find(const BlobEntry& entry) const;
  // Then it removes those that have gone unused for longest, until the rest fit.
  void update(const std::map<BlobHash, Bytes>& added, const std::vector<BlobHash>& in_use) const;

 private:
  void prune() const;

  std::filesystem::path folder_;
  std::uintmax_t max_bytes_;
};

}  // namespace handfast
