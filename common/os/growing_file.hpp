#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

namespace handfast::os {

// A new file that is only ever added to. It holds no descriptor between writes, so a process may
// have thousands.
class GrowingFile {
 public:
  // Refuses a path at which there is anything already. Missing folders are made.
  [[nodiscard]] static Result<GrowingFile> create(std::filesystem::path path);

  // After a failure the file may end with a part of `bytes`.
  [[nodiscard]] Result<> append(ByteView bytes);
  void remove_if_empty() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  explicit GrowingFile(std::filesystem::path path) : path_{std::move(path)} {}

  std::filesystem::path path_;
  std::uint64_t size_ = 0;
};

}  // namespace handfast::os
