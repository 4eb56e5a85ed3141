#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "client/predict/online_session.hpp"
#include "common/os/clock.hpp"
#include "tests/support/one_line.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace handfast::test {

using Arguments = std::vector<std::string>;

inline const auto kServer = program_path("handfast-server");
inline const auto kBot = program_path("handfast-bot");

inline Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct RunningServer {
  explicit RunningServer(const Arguments& more = {"--port", "0"}, const Environment& user = {})
      : process{kServer, Arguments{"--bind", "127.0.0.1"} + more, user} {
    const std::string prefix = "listening on ";
    address = process.wait_for_line(prefix).value().substr(prefix.size());
    port = parse_host_and_port(address).value().port;
  }

  Process process;
  std::string address;
  std::uint16_t port = 0;
};

// Calls `work` every millisecond until `is_done`.
[[nodiscard]] inline bool keep_doing(const std::function<void(Micros)>& work,
                                     const std::function<bool()>& is_done) {
  for (const Micros began_at = os::now(); !is_done(); os::sleep_for(1000)) {
    if (os::now() - began_at > kPatience) return false;
    work(os::now());
  }
  return true;
}

[[nodiscard]] inline bool reaches(OnlineSession& session, Phase phase) {
  return keep_doing(
      [&](Micros now) { session.advance(now, [](Seat, const State&) { return Intent{}; }); },
      [&] { return session.status().phase == phase; });
}

}  // namespace handfast::test
