#include "tests/unit/disk/failing.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <stdexcept>

#include "tests/support/paths.hpp"

namespace handfast::test {
namespace {

std::string look_at(const Chore& chore, const Scratch& folder) {
  const auto found = chore.look(folder.path());
  EXPECT_TRUE(found) << found.error().message;
  return found.value_or("refused");
}

// Whether the change said that it worked.
bool change_in_a_child(const Chore& chore, const Scratch& folder) {
  const pid_t child = ::fork();
  if (child < 0) throw std::runtime_error{"cannot fork"};
  if (child == 0) ::_exit(chore.change(folder.path()) ? 0 : 1);
  int status = 0;
  ::waitpid(child, &status, WUNTRACED);
  if (!WIFSTOPPED(status)) {
    EXPECT_TRUE(WIFEXITED(status)) << "it crashed";
    return status == 0;
  }
  ::kill(child, SIGKILL);
  ::waitpid(child, nullptr, 0);
  return false;
}

}  // namespace

FailingDisk::FailingDisk()
    : plan_{follow_disk_plan(folder_.write("plan", std::string(sizeof(DiskPlan), '\0')).c_str())} {}

FailingDisk::~FailingDisk() { follow_disk_plan(nullptr); }

Environment FailingDisk::environment() const {
  // A sanitizer's runtime would otherwise insist on being loaded first.
  return {{"LD_PRELOAD", program_path("libfailing-disk.so")},
          {"ASAN_OPTIONS", "verify_asan_link_order=0"},
          {kDiskPlanVariable, folder_ / "plan"}};
}

void FailingDisk::arm(const std::filesystem::path& prefix, Mishap mishap, int at_call) {
  mend();
  plan_->prefix = {};
  prefix.string().copy(plan_->prefix.data(), plan_->prefix.size() - 1);
  plan_->mishap = mishap;
  plan_->calls = 0;
  plan_->at_call = at_call_ = at_call;
}

bool has_stopped(pid_t child) {
  siginfo_t news{};
  ::waitid(P_PID, static_cast<id_t>(child), &news, WSTOPPED | WNOHANG | WNOWAIT);
  return news.si_pid == child;
}

void expect_all_or_nothing(const Chore& chore) {
  const Scratch model;
  ASSERT_TRUE(chore.prepare(model.path()));
  const std::string before = look_at(chore, model);
  ASSERT_TRUE(chore.change(model.path()));
  const std::string after = look_at(chore, model);
  ASSERT_NE(before, after);

  FailingDisk disk;
  int mishaps = 0;
  for (const Mishap mishap : {Mishap::FullOnce, Mishap::BrokenSince, Mishap::Stop}) {
    for (int call = 1;; ++call, ++mishaps) {
      SCOPED_TRACE(testing::Message()
                   << "mishap " << static_cast<int>(mishap) << " at call " << call);
      const Scratch folder;
      ASSERT_TRUE(chore.prepare(folder.path()));
      disk.arm(folder.path(), mishap, call);
      const bool has_worked = change_in_a_child(chore, folder);
      disk.mend();
      if (!disk.has_struck()) break;

      const std::string found = look_at(chore, folder);
      if (found == after) continue;
      EXPECT_FALSE(has_worked);
      EXPECT_EQ(found, before);
      const auto again = chore.change(folder.path());
      EXPECT_TRUE(again) << again.error().message;
      EXPECT_EQ(look_at(chore, folder), after);
    }
  }
  EXPECT_GT(mishaps, 0) << "the shim has seen no call";
  std::cout << "mishaps: " << mishaps << "\n";
}

}  // namespace handfast::test
