#include "common/os/process.hpp"

#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <string_view>

namespace handfast::os {
namespace {

std::atomic<bool> hung_up{false};

}  // namespace

Variables environment() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text{*entry};
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

void catch_daemon_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { hung_up = true; };
  action.sa_flags = SA_RESTART;
  sigemptyset(&action.sa_mask);
  sigaction(SIGHUP, &action, nullptr);
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
}

bool take_hangup() { return hung_up.exchange(false); }

void return_long_blocks_at_once() {
  constexpr int kLongBytes = 1 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLongBytes);
  ::mallopt(M_TRIM_THRESHOLD, kLongBytes);
}

ProcessWatch::ProcessWatch(int id) : id_{id}, is_parent_{getppid() == id} {}

// PR_SET_PDEATHSIG would not do: it fires when the thread that forked ends, not its process.
bool ProcessWatch::has_ended() const {
  if (is_parent_) return getppid() != id_;
  return kill(id_, 0) != 0 && errno == ESRCH;
}

}  // namespace handfast::os
