#include "common/os/spool.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "common/os/descriptor.hpp"
#include "common/os/files.hpp"

namespace handfast::os {
namespace {

// Negative if the folder cannot hold them.
int file_with(ByteView bytes, const char* folder) {
  const int file = ::open(folder, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0 || write_all(file, bytes)) return file;
  ::close(file);
  return -1;
}

void* start_of(ByteView view) { return const_cast<std::uint8_t*>(view.data()); }

}  // namespace

Spool::Spool(Bytes bytes) : held_{std::move(bytes)}, view_{held_} {
  if (held_.size() <= kLongestInMemory) return;
  survive_file_size_limit();
  // /tmp comes last, since it is often memory itself.
  for (const char* folder : {static_cast<const char*>(std::getenv("TMPDIR")), "/var/tmp", "/tmp"}) {
    const int file = folder != nullptr ? file_with(held_, folder) : -1;
    if (file < 0) continue;
    const void* mapped = ::mmap(nullptr, held_.size(), PROT_READ, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED) {
      ::close(file);
      continue;
    }
    file_ = file;
    view_ = {static_cast<const std::uint8_t*>(mapped), held_.size()};
    held_ = Bytes{};
    return;
  }
}

Spool::~Spool() {
  if (file_ < 0) return;
  ::munmap(start_of(view_), view_.size());
  ::close(file_);
}

void Spool::rest() const {
  if (file_ >= 0) ::madvise(start_of(view_), view_.size(), MADV_DONTNEED);
}

std::string Spool::path() const {
  return file_ < 0 ? "" : "/proc/self/fd/" + std::to_string(file_);
}

void return_free_memory() { ::malloc_trim(0); }

}  // namespace handfast::os
