#pragma once

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <system_error>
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
    constexpr std::filesystem::perms kReadOnly{0555};
    std::filesystem::permissions(folder_, kReadOnly);
    for (const auto& file : std::filesystem::directory_iterator{folder_}) {
      std::error_code gone;
      std::filesystem::permissions(file, kReadOnly, std::filesystem::perm_options::add, gone);
    }
    if (is_root_ && ::seteuid(kNobody) != 0) throw std::runtime_error{"cannot stop being root"};
  }
  ReadOnlyFolder(const ReadOnlyFolder&) = delete;
  ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
  ~ReadOnlyFolder() {
    if (is_root_ && ::seteuid(0) != 0) return;
    ::prctl(PR_SET_DUMPABLE, 1);  // changing user forbids tracing, which a leak check needs
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
  }

 private:
  std::filesystem::path folder_;
  bool is_root_ = ::geteuid() == 0;
};

}  // namespace handfast::test
