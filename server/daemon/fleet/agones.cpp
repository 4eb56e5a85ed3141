#include "server/daemon/fleet/agones.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "common/os/clock.hpp"
#include "common/os/signal_mask.hpp"

namespace handfast {
namespace {

constexpr std::chrono::milliseconds kRound{500};
// In a cluster, a write shows after half a second.
constexpr Micros kSettling = 1'200'000;

constexpr Micros seconds(int count) { return count * kMicrosPerSecond; }

}  // namespace

Agones::Agones(SharedServer& server, Endpoint sidecar, Config config)
    : server_{server},
      sidecar_{sidecar},
      config_{std::move(config)},
      ledger_{seconds(config_.agones_join_seconds)},
      needed_at_{os::now()},
      thread_{[this] { run(); }} {}

Agones::~Agones() {
  {
    const std::scoped_lock lock{mutex_};
    is_stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

void Agones::run() {
  os::block_signals_on_this_thread();
  const Log& log = config_.server.log;
  std::unique_lock lock{mutex_};
  do {
    lock.unlock();
    // A call that failed is never simply repeated: the next round looks afresh.
    const auto reported = report(os::now());
    const std::string trouble = reported ? "" : reported.error().message;
    if (std::exchange(trouble_, trouble) != trouble && !reported) log.warn("Agones: " + trouble);
    // This must go on without the sidecar, which a dying pod may lose first.
    count_rooms(os::now());
    retire(os::now());
    lock.lock();
  } while (!stopped_.wait_for(lock, kRound, [this] { return is_stopping_; }));
  if (const auto told = sidecar_.post("shutdown"); !told) {
    log.warn("Agones: " + told.error().message);
  }
}

Result<> Agones::report(Micros now) {
  if (server_.is_ticking()) {
    if (auto sent = sidecar_.post("health"); !sent) return sent;
  }
  const auto seen = sidecar_.game_server();
  if (!seen) return fail(seen.error());
  seen_ = *seen;
  if (!is_ready_ && !is_retiring_) {
    if (auto ready = become_ready(); !ready) return ready;
  }
  return keep_counter(now);
}

Result<> Agones::become_ready() {
  const std::string identity =
      server_.with([](const Server& server) { return fingerprint(server.identity()); });
  if (auto noted = sidecar_.annotate(kIdentityAnnotation, identity); !noted) return noted;
  // Asking again would take an allocated server from its players. One may have been restarted, or
  // the answer to the first request may have been lost.
  const std::string& state = seen_.state;
  const bool is_past_ready = state == "Allocated" || state == "Reserved" || state == "Shutdown";
  const bool was_heard = has_asked_ready_ && (state == "RequestReady" || state == "Ready");
  if (!is_past_ready && !was_heard) {
    has_asked_ready_ = true;
    if (auto asked = sidecar_.post("ready"); !asked) return asked;
  }
  is_ready_ = true;
  config_.server.log.info("Agones: ready");
  return {};
}

Result<> Agones::keep_counter(Micros now) {
  if (has_withdrawn_ || now < settled_at_) return {};
  const auto counter = sidecar_.rooms();
  if (!counter) return fail(counter.error());
  ledger_.see_counter(counter->count, now);
  count_rooms(now);
  if (is_retiring_) {
    // From here on the counter means nothing, and only the server's own rooms count.
    return sidecar_.withdraw_capacity().map([this] { has_withdrawn_ = true; });
  }
  const std::int64_t difference = std::min(ledger_.due(), counter->capacity) - counter->count;
  if (difference == 0) return {};
  auto changed = sidecar_.add_rooms(difference);
  settled_at_ = os::now() + kSettling;
  if (changed) ledger_.note_change(difference);
  return changed;
}

void Agones::count_rooms(Micros now) {
  rooms_ = server_.with([](const Server& server) { return server.load().rooms; });
  if (const std::size_t expired = ledger_.see_rooms(rooms_, now); expired > 0) {
    config_.server.log.info("Agones: allocated rooms that nobody joined: " +
                            std::to_string(expired));
  }
  if (seen_.state != "Allocated" || ledger_.due() > 0) needed_at_ = now;
}

std::string Agones::reason_to_retire(Micros now) {
  if (is_terminating_) return "it was told to stop";
  if (seen_.has_drain_label || seen_.state == "Shutdown") return "the fleet no longer wants it";
  if (server_.with([](const Server& server) { return server.is_draining(); })) {
    return "its admin asked";
  }
  // It cannot be Ready again, and a fleet never removes a server that is Allocated.
  return now - needed_at_ >= seconds(config_.agones_idle_seconds) ? "it has been empty" : "";
}

void Agones::retire(Micros now) {
  if (!is_retiring_) {
    const std::string reason = reason_to_retire(now);
    if (reason.empty()) return;
    config_.server.log.info("Agones: draining, since " + reason);
    is_retiring_ = true;
  }
  if (is_terminating_ && !stop_at_) {
    stop_at_ = now + seconds(config_.agones_drain_seconds);
    const std::string notice = "This server closes within " +
                               std::to_string((config_.agones_drain_seconds + 59) / 60) + " min.";
    // It fails only for a room or a text that is wrong.
    static_cast<void>(server_.with([&](Server& server) { return server.say(notice); }));
  }
  // An allocation may land until the capacity is gone, and withdrawing that hides it.
  if (!has_withdrawn_) admits_until_ = now + seconds(config_.agones_join_seconds);
  const bool may_be_allocated = !has_withdrawn_ && trouble_.empty();
  const bool awaits_players =
      may_be_allocated || ledger_.has_promises() || (!stop_at_ && now < admits_until_);
  if (!awaits_players) server_.with([](Server& server) { server.drain(); });
  count_rooms(now);
  has_drained_ = (!awaits_players && rooms_ == 0) || (stop_at_ && now >= *stop_at_);
}

}  // namespace handfast
