#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>

#include "common/base/result.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/disk/shim/failing_disk.hpp"

namespace handfast::test {

// Works the shim, in this process and in those that are given environment().
class FailingDisk {
 public:
  FailingDisk();
  FailingDisk(const FailingDisk&) = delete;
  FailingDisk& operator=(const FailingDisk&) = delete;
  ~FailingDisk();

  [[nodiscard]] Environment environment() const;

  // Counts the calls from now on whose path begins so.
  void arm(const std::filesystem::path& prefix, Mishap mishap, int at_call);
  [[nodiscard]] bool has_struck() const { return plan_->calls >= at_call_; }
  void mend() { plan_->at_call = 0; }

 private:
  Scratch folder_;
  DiskPlan* plan_;
  int at_call_ = 0;
};

// Whether a child has stopped itself. It is left to be waited for.
[[nodiscard]] bool has_stopped(pid_t child);

// One change to a folder.
struct Chore {
  using Folder = const std::filesystem::path&;

  std::function<Result<>(Folder)> prepare = [](Folder) { return Result<>{}; };
  std::function<Result<>(Folder)> change;
  // What the next start of the program finds there, or why it is refused.
  std::function<Result<std::string>(Folder)> look;
};

// With each mishap at each call in turn, the folder must be as before or as after, and as after if
// the change said that it worked. Once the disk is well, the change must work.
void expect_all_or_nothing(const Chore& chore);

}  // namespace handfast::test
