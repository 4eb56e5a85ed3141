#include "common/os/growing_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "common/os/descriptor.hpp"
#include "common/os/files.hpp"
#include "common/os/last_error.hpp"

namespace handfast::os {
namespace {

namespace fs = std::filesystem;

auto cannot_write(const fs::path& path, const std::string& why) {
  return fail("cannot write " + path.string() + ": " + why);
}

Result<> append_at(int file, std::uint64_t end, ByteView bytes) {
  struct stat facts {};
  if (::fstat(file, &facts) != 0) return fail(last_error());
  if (static_cast<std::uint64_t>(facts.st_size) != end) return fail("something else changed it");
  if (!write_all(file, bytes)) return fail(last_error());
  return {};
}

}  // namespace

Result<GrowingFile> GrowingFile::create(fs::path path) {
  survive_file_size_limit();
  std::error_code problem;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), problem);
  if (problem) return cannot_write(path, problem.message());
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return cannot_write(path, errno == EEXIST ? "it already exists" : last_error());
  ::close(file);
  return GrowingFile{std::move(path)};
}

Result<> GrowingFile::append(ByteView bytes) {
  const int file = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return cannot_write(path_, last_error());
  Result<> written = append_at(file, size_, bytes);
  if (::close(file) != 0 && written) written = fail(last_error());
  if (!written) return cannot_write(path_, written.error().message);
  size_ += bytes.size();
  return {};
}

void GrowingFile::remove_if_empty() const {
  std::error_code ignored;
  if (fs::file_size(path_, ignored) == 0) fs::remove(path_, ignored);
}

}  // namespace handfast::os
