#pragma once

#include <array>
#include <atomic>
#include <cstdint>

// A library that stands between a program and the calls that change a disk: every write, sync,
// truncation, renaming and removal.

namespace handfast::test {

enum class Mishap : std::uint8_t {
  FullOnce,     // the call fails, and later ones work
  BrokenSince,  // the call and all later ones fail
  Stop,         // the process stops in the call, for its parent to kill
};

// It lives in a file that every process concerned has mapped. A write that meets a mishap is torn:
// its first half reaches the file.
struct DiskPlan {
  std::array<char, 4096> prefix;  // other paths are left alone
  std::atomic<Mishap> mishap;
  std::atomic<int> at_call;  // from 1; 0 for never
  std::atomic<int> calls;
};

// Names that file to a program into which the library is preloaded.
constexpr const char* kDiskPlanVariable = "HANDFAST_DISK_PLAN";

// From here on, this process and those that it forks follow the plan in that file, or none.
DiskPlan* follow_disk_plan(const char* file);

}  // namespace handfast::test
