#include "common/os/folder_locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "common/os/last_error.hpp"

namespace handfast::os {
namespace {

struct flock byte_lock(short type, std::uint64_t number) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_whence = SEEK_SET;
  lock.l_start = static_cast<off_t>(number);
  lock.l_len = 1;
  return lock;
}

// A folder can have only shared locks. So one is taken only where nobody else has one.
Result<bool> take_if_free(int folder, std::uint64_t number) {
  struct flock rival = byte_lock(F_WRLCK, number);
  if (::fcntl(folder, F_OFD_GETLK, &rival) != 0) return fail(last_error());
  if (rival.l_type != F_UNLCK) return false;
  struct flock ours = byte_lock(F_RDLCK, number);
  if (::fcntl(folder, F_OFD_SETLK, &ours) != 0) return fail(last_error());
  return true;
}

}  // namespace

Result<std::unique_ptr<FolderLocks>> FolderLocks::open(const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) return fail("cannot make " + folder.string() + ": " + problem.message());
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return fail("cannot open " + folder.string() + ": " + last_error());
  return std::make_unique<FolderLocks>(descriptor);
}

FolderLocks::~FolderLocks() { ::close(descriptor_); }

Result<bool> FolderLocks::try_take(std::uint64_t number) {
  ::flock(descriptor_, LOCK_EX);  // makes looking and taking one step
  Result<bool> taken = take_if_free(descriptor_, number);
  ::flock(descriptor_, LOCK_UN);
  return taken;
}

void FolderLocks::release(std::uint64_t number) {
  struct flock lock = byte_lock(F_UNLCK, number);
  ::fcntl(descriptor_, F_OFD_SETLK, &lock);
}

}  // namespace handfast::os
