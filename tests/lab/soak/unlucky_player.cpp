#include "tests/lab/soak/unlucky_player.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "client/predict/caller.hpp"

namespace handfast {
namespace {

constexpr LinkProfile kCut{.loss_percent = 100};
constexpr std::array kLinks{
    LinkProfile{.round_trip_ms = 20, .jitter_ms = 2, .loss_percent = 1},
    LinkProfile{.round_trip_ms = 60, .jitter_ms = 10, .loss_percent = 25},
    LinkProfile{.round_trip_ms = 80,
                .jitter_ms = 30,
                .loss_percent = 2,
                .duplicate_percent = 5,
                .reorder_percent = 10},
    LinkProfile{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5},
    LinkProfile{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5, .burst_ms = 100},
    LinkProfile{.round_trip_ms = 300, .jitter_ms = 40, .loss_percent = 10}};
// Room for a few dials and the whole world to arrive, on the worst of those.
constexpr Micros kLongestRecovery = 180 * kMicrosPerSecond;
// The rest is for the round trip, and for losses on either side of it.
constexpr Micros kLongestHarmlessOutage = Caller::kLongestSilence * 2 / 5;

}  // namespace

UnluckyPlayer::UnluckyPlayer(Lab& lab, Tally& tally, const Setup& setup)
    : lab_{lab},
      tally_{tally},
      setup_{setup},
      random_{scramble(setup.seed) + setup.seat},
      machine_{lab.network().add_machine(kLinks.front())},
      mishap_ends_at_{lab.now()} {
  lab_.set_frame(machine_, [this](Micros now) { frame(now); });
}

UnluckyPlayer::~UnluckyPlayer() { lab_.set_frame(machine_, {}); }

void UnluckyPlayer::leave() {
  if (!bot_) return;
  const OnlineCounts counts = bot_->session().counts();
  tally_.counts["snapshots"] += counts.snapshots;
  tally_.counts["desyncs"] += counts.desyncs;
  tally_.counts["malformed"] += counts.malformed;
  bot_.reset();
}

void UnluckyPlayer::frame(Micros now) {
  if (mishap_ends_at_ && now >= *mishap_ends_at_) end_mishap(now);
  if (!mishap_ends_at_ && now >= next_mishap_at_ && phase_ == Phase::Playing) begin_mishap(now);
  if (!bot_ || is_frozen_) return;
  bot_->advance(now);
  watch(now);
}

void UnluckyPlayer::begin_mishap(Micros now) {
  const int dice = random_.between(0, setup_.leaves ? 119 : 99);
  if (is_spared_ || dice < 70) {
    is_cut_off_ = true;
    lab_.network().set_links(machine_, kCut, kCut);
    const Micros usual = dice < 45 ? lasting(0.5, 10) : lasting(10, 60);
    mishap_ends_at_ = now + (is_spared_ ? std::min(usual, kLongestHarmlessOutage) : usual);
    ++tally_.counts["outages"];
  } else if (dice < 85) {
    lab_.network().change_address(machine_);
    mishap_ends_at_ = now;
    ++tally_.counts["address_changes"];
  } else if (dice < 100) {
    is_frozen_ = true;
    mishap_ends_at_ = now + lasting(0.2, 15);
    ++tally_.counts["freezes"];
  } else {
    leave();
    mishap_ends_at_ = now + lasting(1, 30);
  }
}

void UnluckyPlayer::end_mishap(Micros now) {
  LinkProfile link = kLinks[random_.next() % kLinks.size()];
  // With more, a reload's reliable packets now and then time the connection out.
  if (is_spared_) link.loss_percent = std::min(link.loss_percent, 5.0);
  lab_.network().set_links(machine_, link, link);
  is_cut_off_ = is_frozen_ = false;
  mishap_ends_at_.reset();
  next_mishap_at_ = now + lasting(60 / setup_.haste, 420 / setup_.haste);
  well_at_ = now;
  if (!bot_) join();
}

void UnluckyPlayer::join() {
  bot_.emplace(OnlineSession::open({.address = Lab::address(), .seat = setup_.seat}).value(),
               make_wanderer(random_.next()), Bot::Start::AtOnce);
  phase_ = Phase::Connecting;
  has_played_ = false;
  world_ = nullptr;
  reconnects_ = snapshots_before_connection_ = 0;
}

void UnluckyPlayer::watch(Micros now) {
  const OnlineSession& session = bot_->session();
  const SessionStatus status = session.status();
  const Phase before = std::exchange(phase_, status.phase);
  if (is_cut_off_ && before == Phase::Playing && phase_ == Phase::Reconnecting) {
    ++tally_.counts["outages_noticed"];
  }
  if (phase_ == Phase::Playing || mishap_ends_at_) well_at_ = now;
  if (phase_ == Phase::Failed || now - well_at_ > kLongestRecovery) {
    // If the last session's farewell was lost, its seat is still held for it.
    const bool is_held = !has_played_ && session.failure_kind() == FailureKind::Refused;
    if (is_held) ++tally_.counts["joins_refused"];
    if (!is_held) {
      tally_.add_fault("seat " + std::to_string(setup_.seat + 1) + " is stuck: " + status.failure);
    }
    leave();
    mishap_ends_at_ = now + lasting(20, 40);
  }
  if (!bot_ || phase_ != Phase::Playing) return;

  if (!std::exchange(has_played_, true)) ++tally_.counts["joins"];
  const World* world = session.world().get();
  if (const World* old = std::exchange(world_, world); old != nullptr && old != world) {
    ++tally_.counts["reloads_seen_by_players"];
  }
  const OnlineCounts counts = session.counts();
  if (std::exchange(reconnects_, counts.reconnects) != counts.reconnects) {
    ++tally_.counts["rejoins"];
    snapshots_before_connection_ = counts.snapshots;
  }
  std::uint64_t& most = tally_.counts["most_snapshots_on_one_connection"];
  most = std::max(most, counts.snapshots - snapshots_before_connection_);
}

Micros UnluckyPlayer::lasting(double least_s, double most_s) {
  return std::llround((least_s + (most_s - least_s) * random_.unit()) * kMicrosPerSecond);
}

}  // namespace handfast
