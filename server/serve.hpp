#pragma once

#include <functional>

#include "server/server.hpp"

namespace handfast {

// Runs the server on the real clock until `should_stop`, and then shuts it down. An error says that
// some progress is not saved.
Result<> serve(Server& server, const std::function<bool()>& should_stop);

// The two halves of the pause after an advance() that began at `began_at`. The first says when the
// next is due. The second waits for that or for a datagram, and reads nothing that changes.
[[nodiscard]] Micros next_advance_at(const Server& server, Micros began_at);
void rest(const Host& host, Micros began_at, Micros due_at);

}  // namespace handfast
