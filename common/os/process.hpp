#pragma once

#include <map>
#include <string>

namespace handfast::os {

using Variables = std::map<std::string, std::string>;
[[nodiscard]] Variables environment();

// From here on, SIGHUP only makes the next take_hangup() true, and writing to a pipe or a socket
// that has closed is an error rather than the end of the process.
void catch_daemon_signals();
[[nodiscard]] bool take_hangup();

// From here on, a long block of memory goes back to the system as it is freed. Otherwise each
// thread that has once had one may keep twice as much for good.
void return_long_blocks_at_once();

// Another process, whose end this one should not outlive.
class ProcessWatch {
 public:
  explicit ProcessWatch(int id);

  [[nodiscard]] bool has_ended() const;

 private:
  int id_;
  bool is_parent_;
};

}  // namespace handfast::os
