#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <utility>

// Disks that misbehave for as long as one of these exists, whoever runs the tests.

namespace handfast::test {

// The process, this one by default, cannot write a byte to any file.
class NoRoomToWrite {
 public:
  explicit NoRoomToWrite(pid_t process = 0) : process_{process} {
    ::prlimit(process_, RLIMIT_FSIZE, nullptr, &usual_);
    const rlimit none{0, usual_.rlim_max};
    if (::prlimit(process_, RLIMIT_FSIZE, &none, nullptr) != 0) {
      throw std::runtime_error{"cannot limit the size of files"};
    }
  }
  NoRoomToWrite(const NoRoomToWrite&) = delete;
  NoRoomToWrite& operator=(const NoRoomToWrite&) = delete;
  ~NoRoomToWrite() { ::prlimit(process_, RLIMIT_FSIZE, &usual_, nullptr); }

 private:
  pid_t process_;
  rlimit usual_{};
};

// Permissions do not stop root, so root acts as another user meanwhile.
class ReadOnlyFolder {
 public:
  explicit ReadOnlyFolder(std::filesystem::path folder) : folder_{std::move(folder)} {
    constexpr uid_t kNobody = 65534;
    std::filesystem::permissions(folder_, std::filesystem::perms{0555});
    if (is_root_ && ::seteuid(kNobody) != 0) throw std::runtime_error{"cannot stop being root"};
  }
  ReadOnlyFolder(const ReadOnlyFolder&) = delete;
  ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
  ~ReadOnlyFolder() {
    if (is_root_ && ::seteuid(0) != 0) return;
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
  }

 private:
  std::filesystem::path folder_;
  bool is_root_ = ::geteuid() == 0;
};

}  // namespace handfast::test
