#pragma once

#include <filesystem>
#include <memory>

#include "common/base/result.hpp"

namespace handfast::os {

// Held until it is destroyed or its process ends, however that happens.
class FileLock {
 public:
  // Null if someone else holds it. The file and its folders are made if they are missing.
  [[nodiscard]] static Result<std::unique_ptr<FileLock>> try_lock(
      const std::filesystem::path& path);

  explicit FileLock(int descriptor) : descriptor_{descriptor} {}
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace handfast::os
