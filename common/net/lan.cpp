#include "common/net/lan.hpp"

#include <utility>

#include "common/net/invite_addresses.hpp"
#include "common/os/clock.hpp"
#include "common/os/interfaces.hpp"
#include "common/os/signal_mask.hpp"

namespace handfast {
namespace {

constexpr int kMostDatagramsAtOnce = 256;
// Bounds what a flood can cost.
constexpr Micros kLeastPause = 10'000;

}  // namespace

Result<std::unique_ptr<LanBeacon>> LanBeacon::start(LanGame game) {
  if (scope_of(game.listening.address) == Scope::Loopback) {
    return std::make_unique<LanBeacon>(std::move(game), nullptr);
  }
  // A socket that is bound to one address hears no broadcasts.
  auto socket = DatagramSocket::open({kAnyAddress, kDiscoveryPort});
  if (!socket) return fail("the game will not be listed on the LAN: " + socket.error().message);
  return std::make_unique<LanBeacon>(std::move(game), std::move(*socket));
}

LanBeacon::LanBeacon(LanGame game, std::unique_ptr<DatagramSocket> socket)
    : game_{std::move(game)}, socket_{std::move(socket)} {
  if (socket_) thread_ = std::thread{[this] { serve(); }};
}

LanBeacon::~LanBeacon() {
  if (!socket_) return;
  stop_ = true;
  socket_->stop_waiting();
  thread_.join();
}

void LanBeacon::describe(LanGame game) {
  const std::scoped_lock lock{mutex_};
  game_ = std::move(game);
}

void LanBeacon::serve() {
  os::block_signals_on_this_thread();
  Responder responder;
  std::vector<os::Interface> interfaces;
  Micros stale_at = 0;
  while (!stop_) {
    socket_->wait(kMicrosPerSecond);
    const Micros now = os::now();
    for (int count = 0; count < kMostDatagramsAtOnce; ++count) {
      const auto query = socket_->receive(kMtu);
      if (!query) break;
      if (now >= stale_at) {
        interfaces = os::interfaces();
        stale_at = now + kMicrosPerSecond;
      }
      const std::scoped_lock lock{mutex_};
      if (auto reply = responder.answer(query->bytes, query->from, game_, interfaces, now)) {
        socket_->send(query->from, std::move(*reply));
      }
    }
    if (!stop_) os::sleep_until(now + kLeastPause);
  }
}

void LanSearch::advance(Micros now) {
  if (now >= ask_at_) {
    ask_at_ = now + kMicrosPerSecond;
    ask();
  }
  for (int count = 0; socket_ && count < kMostDatagramsAtOnce; ++count) {
    const auto reply = socket_->receive(kQueryBytes);
    if (!reply) break;
    seen_.hear(reply->bytes, reply->from.address, now);
  }
  seen_.forget_silent(now);
}

// The networks are listed afresh, since a cable or a VPN may come up at any time.
void LanSearch::ask() {
  for (const IpAddress everyone : broadcast_addresses(own_, os::interfaces())) {
    if (!socket_) socket_ = DatagramSocket::open({own_, 0}).value_or(nullptr);
    if (socket_) socket_->send({everyone, kDiscoveryPort}, seen_.query());
  }
}

}  // namespace handfast
