#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "common/base/result.hpp"

namespace handfast::os {

// Numbered locks on one folder, held until they are released, this is destroyed, or the process
// ends. They share one descriptor and write nothing, so they work on a full or read-only disk.
class FolderLocks {
 public:
  static constexpr std::uint64_t kCount = std::uint64_t{1} << 62U;

  // The folder is made if it is missing.
  [[nodiscard]] static Result<std::unique_ptr<FolderLocks>> open(
      const std::filesystem::path& folder);

  explicit FolderLocks(int descriptor) : descriptor_{descriptor} {}
  FolderLocks(const FolderLocks&) = delete;
  FolderLocks& operator=(const FolderLocks&) = delete;
  ~FolderLocks();

  // False if another FolderLocks holds it, in this process or any other.
  [[nodiscard]] Result<bool> try_take(std::uint64_t number);
  void release(std::uint64_t number);

 private:
  int descriptor_;
};

}  // namespace handfast::os
