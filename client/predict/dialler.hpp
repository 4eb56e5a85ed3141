#pragma once

#include <future>
#include <memory>
#include <optional>
#include <utility>

#include "common/net/host.hpp"
#include "common/net/lossy_relay.hpp"

namespace handfast {

// The way to a server: its name, looked up without blocking, and any lag that is added.
class Dialler {
 public:
  static constexpr Micros kLongestLookup = 10 * kMicrosPerSecond;

  Dialler(HostAndPort server, Resolver resolver, const LinkProfile& added_lag)
      : server_{std::move(server)}, resolver_{std::move(resolver)}, added_lag_{added_lag} {}

  // Nothing while the name is being looked up: ask again.
  [[nodiscard]] Result<std::optional<IpAddress>> find_address(Micros now);
  // A new socket each time, which also gets round a router that has forgotten the old one.
  [[nodiscard]] Result<Host> dial(IpAddress address);

  // Moves the datagrams that the added lag holds back. Call it before receiving and after sending.
  void pump(Micros now);

 private:
  HostAndPort server_;
  Resolver resolver_;
  LinkProfile added_lag_;
  std::future<Result<IpAddress>> lookup_;
  Micros asked_at_ = 0;
  std::unique_ptr<LossyRelay> relay_;
};

}  // namespace handfast
