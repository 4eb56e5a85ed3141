#include "client/predict/online_session.hpp"

#include <utility>
#include <vector>

#include "client/predict/connection.hpp"
#include "client/predict/dialler.hpp"
#include "client/predict/download.hpp"
#include "client/predict/playback.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

constexpr Micros kNoticeSilenceAfter = kMicrosPerSecond;
constexpr Micros kNoticeReloadAfter = kMicrosPerSecond;
constexpr Micros kRedialAfter = 5 * kMicrosPerSecond / 2;
constexpr Micros kPauseBetweenDials = kMicrosPerSecond / 4;
// Before the first picture, so that a wrong address is reported soon.
constexpr int kFirstDials = 3;
constexpr std::size_t kMaxCheckpointBytes = 1024;

// Everything that lasts only as long as one connection.
struct Call {
  Connection connection;
  Micros heard_at = 0;  // when the server last said something of use
  bool has_answered = false;
  std::optional<Welcome> welcome;
  Micros welcomed_at = 0;
  std::optional<Download> download;
  std::shared_ptr<Playback> playback;
  std::optional<Traffic> traffic_before_play;

  [[nodiscard]] bool has_played() const { return traffic_before_play.has_value(); }
};

class RemoteSession final : public OnlineSession {
 public:
  RemoteSession(OnlineOptions options, const HostAndPort& server, ClientStore store)
      : options_{std::move(options)},
        address_{to_string(server)},
        store_{std::move(store)},
        dialler_{server, options_.resolver, options_.added_lag} {}

  ~RemoteSession() override { leave(); }

  void advance(Micros now, const IntentSource& intents) override {
    now_ = now;
    fresh_.clear();
    chat_.clear();
    if (failure_ != FailureKind::None) return;
    if (!call_ && now >= dial_at_) dial();
    dialler_.pump(now);
    if (call_) receive();
    if (call_ && now - call_->heard_at > kRedialAfter) {
      hang_up(call_->has_answered ? "the server has gone silent" : "no answer");
    }
    if (call_) play(intents);
    dialler_.pump(now);
    if (shown_ && options_.observer != nullptr) options_.observer->on_shown(current());
  }

  [[nodiscard]] SessionStatus status() const override {
    if (failure_ != FailureKind::None) return {Phase::Failed, 0, trouble_};
    if (!shown_ && (!call_ || !call_->welcome)) return {Phase::Connecting};
    if (shown_ && (!call_ || !call_->has_played())) return {Phase::Reconnecting, 1, trouble_};
    const bool is_long_reload =
        call_->playback != shown_ && now_ - call_->welcomed_at >= kNoticeReloadAfter;
    if (!shown_ || is_long_reload) {
      return {Phase::Loading, call_->download ? call_->download->progress() : 1};
    }
    if (now_ - call_->heard_at < kNoticeSilenceAfter) return {Phase::Playing, 1};
    return {Phase::Reconnecting, 1, "the server has gone silent"};
  }

  [[nodiscard]] std::string save_trouble() const override { return info_.save_trouble; }
  [[nodiscard]] std::string name_of(Seat seat) const override { return info_.seats[seat].name; }
  [[nodiscard]] std::span<const ChatLine> fresh_chat() const override { return chat_; }

  [[nodiscard]] Result<> say(std::string_view typed) override {
    const auto text = normal_chat(typed);
    if (!text) return fail(text.error());
    if (!call_ || !call_->welcome) return fail("not sent: there is no connection");
    return allowance_.spend(now_).map([&] { call_->connection.send(ChatLine{.text = *text}); });
  }

  [[nodiscard]] std::shared_ptr<const World> world() const override {
    return shown_ ? shown_->setup().world : nullptr;
  }
  [[nodiscard]] bool plays(Seat seat) const override {
    return shown_ && (seat == this->seat() || shown_->is_standing_in());
  }
  [[nodiscard]] const State& previous() const override { return shown_->previous(); }
  [[nodiscard]] const State& current() const override { return shown_->current(); }
  [[nodiscard]] float between() const override { return shown_->between(); }
  [[nodiscard]] Smoothing smoothing(EntityId id) const override { return shown_->smoothing(id); }
  [[nodiscard]] std::span<const Event> fresh_events() const override { return fresh_; }
  [[nodiscard]] std::span<const Event> recent_events() const override {
    return shown_->recent_events();
  }
  [[nodiscard]] FailureKind failure_kind() const override { return failure_; }
  [[nodiscard]] Seat seat() const override { return shown_ ? shown_->setup().seat : 0; }
  [[nodiscard]] const State& confirmed() const override { return shown_->confirmed(); }

  [[nodiscard]] std::optional<LinkQuality> link_quality() const override {
    if (!shown_) return std::nullopt;
    LinkQuality quality = shown_->quality();
    quality.loss = call_ ? call_->connection.loss() : 1;
    return quality;
  }

  [[nodiscard]] OnlineCounts counts() const override {
    OnlineCounts counts = counts_;
    if (call_ && call_->has_played()) {
      const Traffic& traffic = call_->connection.traffic();
      counts.bytes_down += traffic.bytes_in - call_->traffic_before_play->bytes_in;
      counts.bytes_up += traffic.bytes_out - call_->traffic_before_play->bytes_out;
    }
    return counts;
  }

 private:
  void dial() {
    const auto address = dialler_.find_address(now_);
    if (!address && !shown_) return give_up(FailureKind::UnknownHost, address.error().message);
    if (!address) return hang_up(address.error().message);
    if (!*address) return;
    auto host = dialler_.dial(**address);
    if (!host) return hang_up(host.error().message);
    call_ = std::make_unique<Call>(Call{Connection{std::move(*host)}, now_});
  }

  void receive() {
    for (Connection::News& news : call_->connection.receive(now_)) {
      std::visit([this](auto& item) { take(item); }, news);
      if (!call_) return;
    }
  }

  void play(const IntentSource& intents) {
    if (Playback* playback = call_->playback.get()) {
      playback->set_standing_in(options_.stands_in && playback->has_picture() &&
                                !info_.seats[other(seat())].is_connected);
      playback->advance(now_, intents, fresh_);
      if (const auto message = playback->message_due(now_)) {
        call_->connection.send(*message);
        if (playback->is_standing_in()) {
          call_->connection.send_for_partner(playback->stand_in_message());
        }
      }
    }
    call_->connection.flush();
  }

  void take(const Connection::Malformed& /*packet*/) { ++counts_.malformed; }

  void take(const Connection::Closed& /*closed*/) { hang_up("the server closed the connection"); }

  void take(const Connection::OtherVersion& other) {
    give_up(FailureKind::OtherVersion,
            address_ + " speaks protocol version " + std::to_string(other.version) +
                ", but this game speaks version " + std::to_string(kProtocolVersion));
  }

  void take(const Connection::Sealed& sealed) {
    call_->has_answered = true;
    call_->heard_at = now_;
    const auto pinned = store_.pinned_identity(address_);
    // Leave to accept a change covers the one that the player was shown, and no later one.
    const bool may_change = std::exchange(options_.accept_changed_identity, false);
    if (pinned && pinned != sealed.identity && !may_change) {
      give_up(FailureKind::ChangedIdentity,
              "the identity of " + address_ + " has changed from " + fingerprint(*pinned) + " to " +
                  fingerprint(sealed.identity) + ": it was set up afresh, or it is an impostor");
      return;
    }
    if (pinned != sealed.identity) {
      if (const auto stored = store_.pin(address_, sealed.identity); !stored) {
        give_up(FailureKind::Other, stored.error().message);
        return;
      }
    }
    call_->connection.send(Join{options_.room, store_.seat_token(sealed.identity, options_.room),
                                options_.seat, options_.checkpoint, options_.unsaved, options_.name,
                                options_.role, options_.is_fleeting});
  }

  void take(const Control& control) {
    if (const auto* refusal = std::get_if<Refusal>(&control)) {
      take(*refusal);
    } else if (const auto* welcome = std::get_if<Welcome>(&control);
               welcome && is_other_epoch(welcome->epoch)) {
      take(*welcome);
    } else if (const auto* line = std::get_if<ChatLine>(&control)) {
      chat_.push_back(*line);
    } else if (const auto* info = std::get_if<RoomInfo>(&control)) {
      info_ = *info;
    } else if (const auto* chunk = std::get_if<Chunk>(&control); chunk && call_->download) {
      take(*chunk);
    } else {
      ++counts_.malformed;
    }
  }

  [[nodiscard]] bool is_other_epoch(Epoch epoch) const {
    return !call_->welcome || call_->welcome->epoch != epoch;
  }

  // After a reload, the last picture of the old world stands until the first of the new one.
  void take(const Welcome& welcome) {
    call_->welcome = welcome;
    call_->welcomed_at = now_;
    call_->playback.reset();
    call_->download.emplace(welcome, store_);
    options_.seat = welcome.seat;
    // Should we ever create the room again, its save knows better where to begin.
    if (!options_.unsaved) options_.checkpoint.clear();
    load();
  }

  void take(const Refusal& refusal) {
    if (refusal.reason == Reason::ShuttingDown) {
      hang_up(refusal.text);
    } else {
      give_up(FailureKind::Refused, address_ + " refused: " + refusal.text);
    }
  }

  void take(const Chunk& chunk) {
    const auto completed = call_->download->add(chunk);
    if (!completed) return refuse_world(completed.error());
    if (*completed) {
      ++counts_.blobs_downloaded;
      failed_dials_ = 0;
    }
    load();
  }

  void take(RelayMessage& relay) {
    if (call_->playback) call_->playback->receive(std::move(relay));
  }

  void take(const Snapshot& snapshot) {
    using Verdict = Ledger::Verdict;
    if (call_->welcome && is_other_epoch(snapshot.epoch)) return;
    const Verdict verdict =
        call_->playback ? call_->playback->receive(now_, snapshot, fresh_) : Verdict::Senseless;
    if (verdict == Verdict::Senseless) ++counts_.malformed;
    if (verdict == Verdict::Diverged || verdict == Verdict::WrongHash) ++counts_.desyncs;
    if (verdict != Verdict::Agreed && verdict != Verdict::Diverged) return;

    ++counts_.snapshots;
    if (!call_->has_played()) {
      if (shown_) ++counts_.reconnects;
      call_->traffic_before_play = call_->connection.traffic();
    }
    shown_ = call_->playback;
    call_->heard_at = now_;
    lost_at_.reset();
  }

  // Asks for what is still missing, or starts to play.
  void load() {
    call_->heard_at = now_;
    const auto want = call_->download->next_want();
    if (!want) return refuse_world(want.error());
    if (*want) call_->connection.send(**want);
    if (!call_->download->is_done()) return;

    const Pack pack = call_->download->pack();
    call_->download.reset();
    // The same world stays the same object, so that a picture need not be built again.
    if (!world_ || pack.manifest != manifest_) {
      auto world = read_pack(pack);
      if (!world) return refuse_world(world.error());
      world_ = std::make_shared<const World>(std::move(*world));
      manifest_ = pack.manifest;
      store_.settle_on(pack);
    }
    const Welcome& welcome = *call_->welcome;
    call_->playback = std::make_shared<Playback>(
        Playback::Setup{world_, welcome.seat, welcome.epoch, options_.predicts, options_.observer});
    if (options_.observer != nullptr) options_.observer->on_joined(pack, *world_, welcome.epoch);
  }

  void refuse_world(const Error& error) {
    leave();
    give_up(FailureKind::Other,
            "the world from " + address_ + " is unusable: " + printable(error.message));
  }

  void leave() {
    if (!call_) return;
    call_->connection.leave();
    dialler_.pump(now_);
    dialler_.pump(now_ + kSeatHold);  // the added lag must not keep the farewell back
  }

  // Tries again soon, unless it has tried for long enough.
  void hang_up(const std::string& why) {
    end_call();
    dial_at_ = now_ + kPauseBetweenDials;
    if (!shown_) {
      if (++failed_dials_ < kFirstDials) return;
      give_up(FailureKind::Unreachable, "cannot reach " + address_ + ": " + why);
    } else if (!lost_at_) {
      lost_at_ = now_;
      trouble_ = why;
    } else if (now_ - *lost_at_ >= options_.patience) {
      give_up(FailureKind::Unreachable, "lost the connection to " + address_ + ": " + trouble_);
    }
  }

  void give_up(FailureKind kind, std::string why) {
    end_call();
    failure_ = kind;
    trouble_ = std::move(why);
  }

  void end_call() {
    if (call_) call_->connection.flush();  // what was read is acknowledged, so the server lets go
    counts_ = counts();
    call_.reset();
  }

  OnlineOptions options_;
  std::string address_;
  ClientStore store_;
  Dialler dialler_;
  std::unique_ptr<Call> call_;
  std::shared_ptr<const World> world_;
  Bytes manifest_;
  std::shared_ptr<Playback> shown_;  // outlasts its call, so that the last picture stands

  Micros now_ = 0;
  Micros dial_at_ = 0;
  int failed_dials_ = 0;
  std::optional<Micros> lost_at_;
  FailureKind failure_ = FailureKind::None;
  std::string trouble_;
  OnlineCounts counts_;
  Events fresh_;
  RoomInfo info_;
  std::vector<ChatLine> chat_;
  ChatAllowance allowance_;
};

}  // namespace

Result<std::unique_ptr<OnlineSession>> OnlineSession::open(OnlineOptions options) {
  const auto server = parse_host_and_port(options.address);
  if (!server) return fail(server.error());
  const auto room = normal_room_name(options.room);
  if (!room) return fail(room.error());
  options.room = *room;
  const auto name = normal_player_name(options.name);
  if (!name) return fail(name.error());
  options.name = *name;
  if (options.seat >= kSeats) return fail("a room has only seats 1 and 2");
  if (options.checkpoint.size() > kMaxCheckpointBytes) {
    return fail("the checkpoint's name is too long");
  }
  auto store = ClientStore::open(options.data_dir);
  if (!store) return fail(store.error());
  return std::make_unique<RemoteSession>(std::move(options), *server, std::move(*store));
}

}  // namespace handfast
