#include "server/daemon/shared_server.hpp"

#include "common/os/clock.hpp"
#include "server/serve.hpp"

namespace handfast {
namespace {

constexpr Micros kTickLength = kMicrosPerSecond / kTicksPerSecond;

}  // namespace

SharedServer::SharedServer(std::unique_ptr<Server> server, std::optional<Micros> stepped_from)
    : server_{std::move(server)}, stepped_now_{stepped_from}, alive_at_{os::now()} {}

void SharedServer::turn() {
  const Micros began_at = os::now();
  const Rest until = with([&](const Server& server) {
    advance();
    if (stepped_now_) return Rest{began_at + kTickLength / 4, began_at + kTickLength};
    return rest_after(server, began_at);
  });
  rest(server_->host(), until);
}

Result<> SharedServer::step(Ticks ticks, bool is_paced) {
  const Micros began_at = os::now();
  for (Ticks done = 0; done < ticks; ++done) {
    if (is_paced) os::sleep_until(began_at + done * kTickLength);
    const std::scoped_lock lock{mutex_};
    if (!stepped_now_) return fail("the server keeps real time: start it with --stepped");
    if (has_shut_down_) return fail("the server has shut down");
    stepped_now_ = server_->next_tick_at().value_or(*stepped_now_ + kTickLength);
    advance();
  }
  return {};
}

Result<> SharedServer::shut_down() {
  return with([this](Server& server) {
    advance();  // so that one who has just left is not kept a seat
    has_shut_down_ = true;
    return server.shut_down();
  });
}

bool SharedServer::is_ticking() const { return os::now() - alive_at_ < kStallLimit; }

void SharedServer::time_ticks(std::function<void(Micros)> observer) {
  const std::scoped_lock lock{mutex_};
  on_tick_ = std::move(observer);
}

void SharedServer::advance() {
  const Micros began_at = os::now();
  const Micros now = stepped_now_.value_or(began_at);
  const auto due_at = server_->next_tick_at();
  server_->advance(now);
  const bool has_ticked = due_at && *due_at <= now;
  if (has_ticked || !due_at) alive_at_ = began_at;
  if (has_ticked && on_tick_) on_tick_(os::now() - began_at);
}

}  // namespace handfast
