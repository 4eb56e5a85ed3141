#include "client/predict/dialler.hpp"

#include <chrono>
#include <thread>

#include "common/net/keys.hpp"

namespace handfast {
namespace {

// Unlike std::async's, this future does not wait when it is destroyed.
std::future<Result<IpAddress>> look_up_in_background(const Resolver& resolver,
                                                     const std::string& host) {
  std::packaged_task<Result<IpAddress>()> task{[resolver, host] { return resolver(host); }};
  auto future = task.get_future();
  std::thread{std::move(task)}.detach();
  return future;
}

}  // namespace

Result<std::optional<IpAddress>> Dialler::find_address(Micros now) {
  if (const auto address = parse_ip_address(server_.host)) return address;
  if (!lookup_.valid()) {
    lookup_ = look_up_in_background(resolver_, server_.host);
    asked_at_ = now;
  }
  if (lookup_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) return lookup_.get();
  if (now - asked_at_ < kLongestLookup) return std::nullopt;
  return fail("no name server has answered for '" + server_.host + "'");
}

Result<Host> Dialler::dial(IpAddress address) {
  Endpoint endpoint{address, server_.port};
  if (added_lag_ != LinkProfile{}) {
    auto relay = LossyRelay::open(endpoint, added_lag_, random_key().front());
    if (!relay) return fail(relay.error());
    relay_ = std::move(*relay);
    endpoint = relay_->endpoint();
  }
  return Host::connect(endpoint);
}

void Dialler::pump(Micros now) {
  if (relay_) relay_->pump(now);
}

}  // namespace handfast
