#include "common/os/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace handfast::os {

Result<std::unique_ptr<FileLock>> FileLock::try_lock(const std::filesystem::path& path) {
  const auto cannot = [&](const std::error_code& why) {
    return fail("cannot lock " + path.string() + ": " + why.message());
  };
  std::error_code problem;
  std::filesystem::create_directories(path.parent_path(), problem);
  if (problem) return cannot(problem);
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return cannot({errno, std::generic_category()});

  auto lock = std::make_unique<FileLock>(descriptor);
  if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno == EWOULDBLOCK) return nullptr;
  return cannot({errno, std::generic_category()});
}

FileLock::~FileLock() { ::close(descriptor_); }

}  // namespace handfast::os
