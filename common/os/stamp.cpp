#include "common/os/stamp.hpp"

#include <sys/stat.h>

#include <cstdlib>
#include <ctime>

namespace handfast::os {
namespace {

constexpr std::int64_t kCoarsestSeconds = 2;  // on FAT

std::int64_t nanoseconds(timespec time) {
  // Wraps harmlessly for a date that is centuries off.
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                   static_cast<std::uint64_t>(time.tv_nsec));
}

}  // namespace

std::optional<Stamp> stamp_of(const std::filesystem::path& path) {
  struct stat facts {};
  if (::stat(path.c_str(), &facts) != 0) return std::nullopt;
  return Stamp{{static_cast<std::int64_t>(facts.st_ino), facts.st_size, nanoseconds(facts.st_mtim),
                nanoseconds(facts.st_ctim)},
               std::abs(std::time(nullptr) - facts.st_ctim.tv_sec) <= kCoarsestSeconds};
}

std::optional<Stamp> stamp_of_this_program() { return stamp_of("/proc/self/exe"); }

}  // namespace handfast::os
