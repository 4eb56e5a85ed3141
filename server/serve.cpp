#include "server/serve.hpp"

#include <algorithm>

#include "common/os/clock.hpp"

namespace handfast {
namespace {

// Waking for each datagram relays inputs soonest, but doubles the cost of a busy server.
constexpr Micros kLeastPause = 4000;
constexpr Micros kIdlePause = 100'000;

}  // namespace

Result<> serve(Server& server, const std::function<bool()>& should_stop) {
  while (!should_stop()) {
    const Micros began_at = os::now();
    server.advance(began_at);
    rest(server.host(), began_at, next_advance_at(server, began_at));
  }
  server.advance(os::now());  // so that one who has just left is not kept a seat
  return server.shut_down();
}

Micros next_advance_at(const Server& server, Micros began_at) {
  const Micros pause = server.is_reading_saves() ? kLeastPause : kIdlePause;
  return server.next_tick_at().value_or(began_at + pause);
}

void rest(const Host& host, Micros began_at, Micros due_at) {
  host.wait(due_at - os::now());
  os::sleep_until(std::min(due_at, began_at + kLeastPause));
}

}  // namespace handfast
