#include "common/net/port_forward.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "common/net/invite_addresses.hpp"
#include "common/os/signal_mask.hpp"

namespace handfast {
namespace {

using Phase = Forwarding::Phase;

// Other machines behind the router may be hosting too.
constexpr int kPortsToTry = 8;
constexpr std::chrono::milliseconds kRetryPause{60'000};
constexpr std::chrono::milliseconds kClosingPatience{1000};

Forwarding failed(const std::string& why, Endpoint listening) {
  return {Phase::Failed, std::nullopt,
          why + " For a friend on the internet, forward UDP port " +
              std::to_string(listening.port) + " to this machine on your router."};
}

Forwarding useless(IpAddress outside) {
  // Some routers keep an address that is not public to themselves.
  const std::string why =
      outside == kAnyAddress
          ? "Your router has no public address of its own"
          : "Your router's own address, " + dotted(outside) + ", is " +
                (scope_of(outside) == Scope::Carrier ? "carrier-grade" : "private");
  return {Phase::Useless, std::nullopt,
          why + ", so forwarding a port will not help. Your friend can host, or you can both " +
              "join a server."};
}

// One port on one router, from finding the router to closing the port.
class Lease {
 public:
  Lease(Endpoint listening, int seconds) : listening_{listening}, seconds_{seconds} {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { give_up(); }

  // A router that has restarted may answer at a new place, so a silent one is looked for again.
  void find(const PortForward::Finder& finder) {
    outside_ = router_ ? router_->outside_address() : std::nullopt;
    if (outside_) return;
    if (auto found = finder(listening_.address)) {
      router_ = std::move(found);
      outside_ = router_->outside_address();
    }
  }

  Forwarding take_or_renew() {
    if (!outside_) return failed("No router answered through UPnP.", listening_);
    if (scope_of(*outside_) != Scope::Public) {
      give_up();
      return useless(*outside_);
    }
    int answer = held_ ? ask_for(*held_) : Router::kPortIsTaken;
    for (int step = 0; answer == Router::kPortIsTaken && step < kPortsToTry; ++step) {
      held_.reset();
      const auto port = static_cast<std::uint16_t>(listening_.port + step);
      if (port < listening_.port) break;
      answer = ask_for(port);
      if (answer == Router::kDone) held_ = port;
      if (answer == Router::kUnconfirmed) router_->stop_forwarding(port);  // in case it did open
    }
    if (answer < 0) return failed("The router stopped answering through UPnP.", listening_);
    if (answer != Router::kDone) {
      return failed(
          "The router refused to open the port (UPnP error " + std::to_string(answer) + ").",
          listening_);
    }
    const Endpoint open{*outside_, *held_};
    return {Phase::Open, open, "The router opened " + to_string(open) + " for this game."};
  }

 private:
  int ask_for(std::uint16_t port) {
    const int answer = router_->forward(port, listening_.port, seconds_);
    return answer == Router::kOnlyPermanentLeases ? router_->forward(port, listening_.port, 0)
                                                  : answer;
  }

  void give_up() {
    if (held_) router_->stop_forwarding(*std::exchange(held_, std::nullopt));
  }

  Endpoint listening_;
  int seconds_;
  std::unique_ptr<Router> router_;
  std::optional<IpAddress> outside_;
  std::optional<std::uint16_t> held_;
};

}  // namespace

// What the two threads share. The worker may outlive the PortForward.
class PortForward::Errand {
 public:
  Errand(int lease_seconds, Finder finder)
      : lease_seconds_{lease_seconds}, finder_{std::move(finder)} {}

  void want(std::optional<Endpoint> listening, Forwarding meanwhile) {
    const std::scoped_lock lock{mutex_};
    wanted_ = listening;
    status_ = std::move(meanwhile);
    ++wishes_;
    changed_.notify_all();
  }

  // Whether the worker has ended. It is not waited for while it only looks for a router.
  bool finish() {
    std::unique_lock lock{mutex_};
    is_ending_ = true;
    ++wishes_;
    changed_.notify_all();
    changed_.wait_for(lock, kClosingPatience, [&] { return has_ended_ || is_first_search_; });
    return has_ended_;
  }

  Forwarding status() {
    const std::scoped_lock lock{mutex_};
    return status_;
  }

  void work() {
    os::block_signals_on_this_thread();
    std::unique_lock lock{mutex_};
    while (!is_ending_) {
      if (wanted_) {
        hold(*wanted_, lock);
      } else {
        changed_.wait(lock);
      }
    }
    has_ended_ = true;
    changed_.notify_all();
  }

 private:
  // Until something else is wanted. The lock is let go for every call to the router.
  void hold(Endpoint listening, std::unique_lock<std::mutex>& lock) {
    const auto is_over = [this, wish = wishes_] { return wishes_ != wish; };
    const auto unlocked = [&](const auto& call) {
      lock.unlock();
      call();
      lock.lock();
    };
    const std::chrono::milliseconds half_lease{lease_seconds_ * 500LL};
    auto lease = std::make_unique<Lease>(listening, lease_seconds_);
    for (bool has_opened = false; !is_over();) {
      is_first_search_ = !has_opened;
      unlocked([&] { lease->find(finder_); });
      is_first_search_ = false;
      if (is_over()) break;
      Forwarding outcome;
      unlocked([&] { outcome = lease->take_or_renew(); });
      if (is_over()) break;
      status_ = outcome;
      const bool is_open = outcome.phase == Phase::Open;
      has_opened = has_opened || is_open;
      changed_.wait_for(lock, is_open ? half_lease : std::min(half_lease, kRetryPause), is_over);
    }
    unlocked([&] { lease.reset(); });
  }

  int lease_seconds_;
  Finder finder_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Endpoint> wanted_;
  unsigned wishes_ = 0;
  Forwarding status_;
  bool is_first_search_ = false;
  bool is_ending_ = false;
  bool has_ended_ = false;
};

PortForward::PortForward(int lease_seconds, Finder finder)
    : errand_{std::make_shared<Errand>(std::max(lease_seconds, 1), std::move(finder))} {}

PortForward::~PortForward() {
  if (!thread_.joinable()) return;
  if (errand_->finish()) {
    thread_.join();
  } else {
    thread_.detach();
  }
}

void PortForward::open(Endpoint listening) {
  if (scope_of(listening.address) == Scope::Loopback) {
    errand_->want(std::nullopt, {Phase::Failed, std::nullopt,
                                 "The game listens only on " + dotted(listening.address) +
                                     ", which no router can reach, so UPnP was not tried."});
    return;
  }
  errand_->want(listening, {Phase::Asking, std::nullopt, "Asking the router to open the port."});
  if (!thread_.joinable()) thread_ = std::thread{[errand = errand_] { errand->work(); }};
}

void PortForward::close() { errand_->want(std::nullopt, {}); }

Forwarding PortForward::status() const { return errand_->status(); }

}  // namespace handfast
