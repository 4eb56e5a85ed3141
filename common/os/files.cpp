#include "common/os/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "common/os/descriptor.hpp"
#include "common/os/last_error.hpp"

namespace handfast::os {
namespace {

namespace fs = std::filesystem;

auto cannot(std::string_view verb, const fs::path& path, const std::string& why) {
  return fail("cannot " + std::string{verb} + " " + path.string() + ": " + why);
}

// Unique among processes and threads, so that two writers never share a draft.
fs::path draft_beside(const fs::path& path) {
  static std::atomic<unsigned> drafts{0};
  return path.parent_path() /
         (".draft-" + std::to_string(::getpid()) + "-" + std::to_string(drafts++));
}

Result<> replace_file(const fs::path& path, ByteView bytes, Access access, bool flushes) {
  std::error_code problem;
  // Renaming over a link would cut it, and over a device would replace the device.
  const fs::path target = fs::weakly_canonical(fs::absolute(path, problem), problem);
  if (problem) return cannot("write", path, problem.message());
  const auto existing = fs::status(target, problem);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    return cannot("write", path, "it is not a file");
  }
  fs::create_directories(target.parent_path(), problem);
  if (problem) return cannot("write", path, problem.message());

  const fs::path draft = draft_beside(target);
  ::unlink(draft.c_str());  // left by a crashed process that had the same id
  // A user may have narrowed or widened who reads a file of theirs, and a save must not undo that.
  const bool keeps_mode = flushes && access == Access::Everyone && fs::exists(existing);
  const mode_t mode = access == Access::OwnerOnly || keeps_mode ? 0600 : 0666;
  const Descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)};
  if (file.is_open() && keeps_mode) {
    ::fchmod(file.number(), static_cast<mode_t>(existing.permissions() & fs::perms::all));
  }
  if (!file.is_open() || !write_all(file.number(), bytes) ||
      (flushes && ::fsync(file.number()) != 0) || ::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string why = last_error();
    ::unlink(draft.c_str());
    return cannot("write", path, why);
  }
  if (!flushes) return {};

  // The new name outlasts a power cut only once its folder is flushed too.
  const Descriptor folder{::open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC)};
  if (folder.is_open()) ::fsync(folder.number());
  return {};
}

}  // namespace

Result<Bytes> read_file(const fs::path& path, std::size_t max_bytes) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat facts {};
  if (!file.is_open() || ::fstat(file.number(), &facts) != 0) {
    return cannot("read", path, last_error());
  }
  if (!S_ISREG(facts.st_mode)) return cannot("read", path, "it is not a file");
  const auto size = static_cast<std::size_t>(facts.st_size);
  if (size > max_bytes) {
    return cannot("read", path, "it is larger than " + std::to_string(max_bytes) + " bytes");
  }

  Bytes bytes(size);
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(file.number(), bytes.data() + filled, size - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return cannot("read", path, last_error());
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
  return bytes;
}

Result<std::string> read_text(const fs::path& path, std::size_t max_bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const auto bytes = read_file(path, max_bytes);
  if (!bytes) return fail(bytes.error());
  std::string text{bytes->begin(), bytes->end()};
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

Result<> write_file(const fs::path& path, ByteView bytes, Access access) {
  return replace_file(path, bytes, access, true);
}

Result<> write_expendable_file(const fs::path& path, ByteView bytes) {
  return replace_file(path, bytes, Access::Everyone, false);
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

Result<> write_text(const fs::path& path, std::string_view text, Access access) {
  return write_file(path, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()},
                    access);
}

}  // namespace handfast::os
