#include "tests/unit/disk/shim/failing_disk.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace handfast::test {
namespace {

std::atomic<DiskPlan*> the_plan{nullptr};

[[gnu::constructor]] void follow_the_parent() { follow_disk_plan(std::getenv(kDiskPlanVariable)); }

template <typename Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

bool is_struck(std::string_view path) {
  DiskPlan* plan = the_plan;
  if (plan == nullptr || plan->at_call == 0 || !path.starts_with(plan->prefix.data())) return false;
  const int call = ++plan->calls;
  return call == plan->at_call || (call > plan->at_call && plan->mishap == Mishap::BrokenSince);
}

bool is_struck(int file) {
  if (the_plan == nullptr) return false;
  std::array<char, sizeof(DiskPlan::prefix)> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(file);
  return ::readlink(link.c_str(), path.data(), path.size() - 1) > 0 && is_struck(path.data());
}

int suffer() {
  const Mishap mishap = the_plan.load()->mishap;
  if (mishap == Mishap::Stop) std::raise(SIGSTOP);
  errno = mishap == Mishap::FullOnce ? ENOSPC : EIO;
  return -1;
}

}  // namespace

DiskPlan* follow_disk_plan(const char* file) {
  if (DiskPlan* old = the_plan.exchange(nullptr)) ::munmap(old, sizeof(DiskPlan));
  if (file == nullptr) return nullptr;
  const int opened = ::open(file, O_RDWR | O_CLOEXEC);
  void* memory = ::mmap(nullptr, sizeof(DiskPlan), PROT_READ | PROT_WRITE, MAP_SHARED, opened, 0);
  if (memory == MAP_FAILED) std::abort();
  ::close(opened);
  return the_plan = static_cast<DiskPlan*>(memory);
}

}  // namespace handfast::test

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
using handfast::test::is_struck;
using handfast::test::real;
using handfast::test::suffer;

ssize_t write(int file, const void* bytes, size_t count) {
  const bool fails = is_struck(file);
  const ssize_t written = real(write, __func__)(file, bytes, fails ? count / 2 : count);
  return fails ? suffer() : written;
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t at) {
  const bool fails = is_struck(file);
  const ssize_t written = real(pwrite64, __func__)(file, bytes, fails ? count / 2 : count, at);
  return fails ? suffer() : written;
}

int fsync(int file) { return is_struck(file) ? suffer() : real(fsync, __func__)(file); }

int fdatasync(int file) { return is_struck(file) ? suffer() : real(fdatasync, __func__)(file); }

int ftruncate64(int file, off64_t size) noexcept {
  return is_struck(file) ? suffer() : real(ftruncate64, __func__)(file, size);
}

int rename(const char* from, const char* to) noexcept {
  return is_struck(to) ? suffer() : real(rename, __func__)(from, to);
}

int unlink(const char* path) noexcept {
  return is_struck(path) ? suffer() : real(unlink, __func__)(path);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
