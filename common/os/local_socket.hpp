#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

// Lines of text over Unix sockets. Every call blocks, until another thread calls interrupt().

namespace handfast::os {

class LocalStream {
 public:
  [[nodiscard]] static Result<std::unique_ptr<LocalStream>> connect(
      const std::filesystem::path& path);

  explicit LocalStream(int descriptor) : descriptor_{descriptor} {}
  LocalStream(const LocalStream&) = delete;
  LocalStream& operator=(const LocalStream&) = delete;
  ~LocalStream();

  // Without its line feed, which the last line may lack. Nothing once the other end has closed.
  [[nodiscard]] Result<std::optional<std::string>> read_line(std::size_t max_bytes);
  bool write_line(std::string line) const;
  void interrupt() const;

 private:
  int descriptor_;
  std::string unread_;
};

// Only its owner, and root, can connect. Its file goes when it does.
class LocalListener {
 public:
  // Replaces a socket that nobody listens on, and no other kind of file.
  [[nodiscard]] static Result<std::unique_ptr<LocalListener>> open(
      const std::filesystem::path& path);

  explicit LocalListener(int descriptor) : descriptor_{descriptor} {}
  LocalListener(const LocalListener&) = delete;
  LocalListener& operator=(const LocalListener&) = delete;
  ~LocalListener();

  // Null once it has been interrupted.
  [[nodiscard]] std::unique_ptr<LocalStream> accept() const;
  void interrupt() const;

 private:
  int descriptor_;
  std::filesystem::path path_;  // once it is bound
};

}  // namespace handfast::os
