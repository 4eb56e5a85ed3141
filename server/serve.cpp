#include "server/serve.hpp"

#include <algorithm>

#include "common/os/clock.hpp"

namespace handfast {
namespace {

// Waking for each datagram relays inputs soonest, but doubles the cost of a busy server.
constexpr Micros kPauseForEachRoom = 1000;
constexpr Micros kMostPause = 4000;
constexpr Micros kIdlePause = 100'000;

}  // namespace

Result<> serve(Server& server, const std::function<bool()>& should_stop) {
  while (!should_stop()) {
    const Micros began_at = os::now();
    server.advance(began_at);
    rest(server.host(), rest_after(server, began_at));
  }
  server.advance(os::now());  // so that one who has just left is not kept a seat
  return server.shut_down();
}

Rest rest_after(const Server& server, Micros began_at) {
  Micros due_at = server.next_duty_at().value_or(began_at + kIdlePause);
  if (server.is_reading_saves()) due_at = std::min(due_at, began_at + kMostPause);
  const Micros rooms = std::ssize(server.lobby().rooms_with_players());
  const Micros least = std::clamp(rooms * kPauseForEachRoom, kPauseForEachRoom, kMostPause);
  return {std::min(due_at, began_at + least), due_at};
}

void rest(const Host& host, Rest until) {
  host.wait(until.latest - os::now());
  os::sleep_until(until.soonest);
}

}  // namespace handfast
