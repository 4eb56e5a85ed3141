#pragma once

#include <functional>

#include "server/server.hpp"

namespace handfast {

// Runs the server on the real clock until `should_stop`, and then shuts it down. An error says that
// some progress is not saved.
Result<> serve(Server& server, const std::function<bool()>& should_stop);

// The pause between two calls of advance(). A datagram ends it, but not before `soonest`.
struct Rest {
  Micros soonest = 0;
  Micros latest = 0;
};

[[nodiscard]] Rest rest_after(const Server& server, Micros began_at);
// It reads nothing that changes, so it needs no lock.
void rest(const Host& host, Rest until);

}  // namespace handfast
