#include "client/predict/dialler.hpp"

#include <chrono>
#include <thread>

#include "common/net/keys.hpp"

namespace handfast {
namespace {

// Unlike std::async's, this future does not wait when it is destroyed.
std::future<Result<IpAddress>> look_up_in_background(const std::string& host) {
  std::packaged_task<Result<IpAddress>()> task{[host] { return look_up(host); }};
  auto future = task.get_future();
  std::thread{std::move(task)}.detach();
  return future;
}

}  // namespace

Result<std::optional<Host>> Dialler::dial() {
  auto address = parse_ip_address(server_.host);
  if (!address) {
    if (!lookup_.valid()) lookup_ = look_up_in_background(server_.host);
    if (lookup_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return std::nullopt;
    const auto found = lookup_.get();
    if (!found) return fail(found.error());
    address = *found;
  }

  Endpoint endpoint{*address, server_.port};
  if (added_lag_ != LinkProfile{}) {
    auto relay = LossyRelay::open(endpoint, added_lag_, random_key().front());
    if (!relay) return fail(relay.error());
    relay_ = std::move(*relay);
    endpoint = relay_->endpoint();
  }
  auto host = Host::connect(endpoint);
  if (!host) return fail(host.error());
  return std::optional{std::move(*host)};
}

void Dialler::pump(Micros now) {
  if (relay_) relay_->pump(now);
}

}  // namespace handfast
