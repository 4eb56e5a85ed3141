#pragma once

#include <cstddef>
#include <string>

#include "common/base/bytes.hpp"

namespace handfast::os {

// Bytes that never change. Long ones go to a temporary file with no name, which nothing else can
// alter and a crash does not leave behind. If no disk takes them, they stay in memory.
class Spool {
 public:
  // The longest that stay in memory. Each file takes a descriptor, so a pack takes under 256.
  static constexpr std::size_t kLongestInMemory = std::size_t{512} << 10U;

  explicit Spool(Bytes bytes);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  // What is read through it becomes resident until the next rest().
  [[nodiscard]] ByteView view() const { return view_; }
  // Views stay valid, on every thread.
  void rest() const;
  // This process can open it for as long as the spool lasts. Empty if they are in memory.
  [[nodiscard]] std::string path() const;

 private:
  Bytes held_;
  int file_ = -1;
  ByteView view_;
};

// Hands memory that has been freed back to the system, which the allocator seldom does unasked.
void return_free_memory();

}  // namespace handfast::os
