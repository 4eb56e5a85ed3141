#include "client/predict/online_session.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "client/predict/caller.hpp"
#include "client/predict/copy_keeper.hpp"
#include "client/predict/download.hpp"
#include "client/predict/introduction.hpp"
#include "client/predict/playback.hpp"
#include "client/predict/unpacking.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

constexpr Micros kNoticeSilenceAfter = kMicrosPerSecond;
constexpr Micros kNoticeReloadAfter = kMicrosPerSecond;
constexpr Micros kRefreshDirectoryAfter = 5 * kMicrosPerSecond;
// A world comes in order, so one packet that is lost three times stalls it for longer than
// Caller::kLongestSilence, and a new connection would fetch that part from its start.
constexpr Micros kLongestSilenceInLoading = 10 * kMicrosPerSecond;
// After a refusal for too many attempts, which a shared address can bring on anyone.
constexpr Micros kBackOff = 10 * kMicrosPerSecond;
// Before the first picture, so that a wrong address is reported soon.
constexpr int kFirstDials = 3;

// Everything that lasts only as long as one connection.
struct Call {
  Connection connection;
  Micros heard_at = 0;  // when the server last said something of use
  bool has_asked = false;
  std::optional<Welcome> welcome;
  Micros welcomed_at = 0;
  Micros showed_life_at = 0;
  bool is_loading = false;  // from a Welcome until a snapshot, sound or not
  std::optional<Download> download;
  std::optional<Unpacking> unpacking;
  std::shared_ptr<Playback> playback;
  std::optional<Traffic> traffic_before_play;

  [[nodiscard]] bool has_played() const { return traffic_before_play.has_value(); }
  [[nodiscard]] Micros longest_silence() const {
    return is_loading ? kLongestSilenceInLoading : Caller::kLongestSilence;
  }
};

FailureKind kind_of(Reason reason) {
  if (reason == Reason::NeedsPassword) return FailureKind::NeedsPassword;
  if (reason == Reason::WrongPassword) return FailureKind::WrongPassword;
  if (reason == Reason::WrongSecret) return FailureKind::WrongSecret;
  return reason == Reason::Banned ? FailureKind::Banned : FailureKind::Refused;
}

class RemoteSession final : public OnlineSession {
 public:
  RemoteSession(OnlineOptions options, ClientStore store)
      : options_{std::move(options)},
        store_{std::move(store)},
        caller_{options_},
        introduction_{options_, store_},
        copy_{options_.unsaved ? nullptr : options_.saves},
        address_{caller_.names()} {
    caller_.call(0, kFirstDials);
  }

  ~RemoteSession() override {
    leave();
    end_call();
  }

  void advance(Micros now, const IntentSource& intents) override {
    now_ = now;
    fresh_.clear();
    chat_.clear();
    if (failure_ != FailureKind::None) return;
    caller_.pump(now);
    if (call_) {
      take_all(call_->connection.receive(now_));
    } else {
      dial();
    }
    if (call_ && !call_->has_asked) ask();
    if (call_ && call_->unpacking) unpack();
    if (call_ && now - call_->heard_at > call_->longest_silence()) {
      hang_up("the server has gone silent");
    }
    if (call_) play(intents);
    caller_.pump(now);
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

  [[nodiscard]] std::string save_trouble() const override {
    return info_.save_trouble.empty() ? copy_.trouble() : info_.save_trouble;
  }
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

  [[nodiscard]] const Directory* directory() const override {
    return directory_ && failure_ == FailureKind::None ? &*directory_ : nullptr;
  }

  [[nodiscard]] Result<> choose(RoomChoice choice) override {
    if (directory() == nullptr) return fail("there is no directory to choose from");
    return introduction_.choose(choice).map([&] {
      leave();
      end_call();
      directory_.reset();
      caller_.call(now_, kFirstDials);
    });
  }

  [[nodiscard]] std::optional<Invite> invite() const override { return introduction_.invite(); }
  [[nodiscard]] const CopyQuestion* copy_question() const override { return copy_.question(); }
  [[nodiscard]] Result<> answer(CopyAnswer given) override { return copy_.answer(given); }

 private:
  void dial() {
    if (lost_at_ && now_ - *lost_at_ >= options_.patience) {
      return give_up(FailureKind::Unreachable,
                     "lost the connection to " + address_ + ": " + trouble_);
    }
    auto answered = caller_.poll(now_);
    if (!answered) return give_up(answered.error().kind, answered.error().why);
    if (!*answered) return;
    auto& [connection, address, news] = **answered;
    address_ = address;
    call_ = std::make_unique<Call>(Call{std::move(connection), now_});
    take_all(std::move(news));
  }

  void take_all(std::vector<Connection::News> all) {
    for (Connection::News& news : all) {
      std::visit([this](auto& item) { take(item); }, news);
      if (!call_) return;
    }
  }

  void ask() {
    call_->heard_at = now_;  // the server is not to blame while the password is being stretched
    const auto join = introduction_.join(call_->connection);
    if (!join) return give_up(FailureKind::Other, join.error().message);
    if (!*join) return;
    call_->has_asked = true;
    call_->connection.send(**join);
  }

  void play(const IntentSource& intents) {
    if (Playback* playback = call_->playback.get()) {
      keep_copy(*playback);
      playback->set_standing_in(options_.stands_in && playback->has_picture() &&
                                !info_.seats[other(seat())].is_connected);
      playback->advance(now_, intents, fresh_);
      if (const auto message = playback->message_due(now_)) {
        call_->connection.send(*message);
        if (playback->is_standing_in()) {
          call_->connection.send_for_partner(playback->stand_in_message());
        }
      }
    } else if (call_->welcome) {
      show_life();
    }
    call_->connection.flush();
  }

  // Or the server would take a slow download for silence. Another epoch's inputs change nothing.
  void show_life() {
    if (now_ - std::max(call_->welcomed_at, call_->showed_life_at) < kMicrosPerSecond) return;
    call_->showed_life_at = now_;
    call_->connection.send(InputMessage{.epoch = static_cast<Epoch>(call_->welcome->epoch - 1)});
  }

  void keep_copy(const Playback& playback) {
    if (!playback.has_picture()) return;
    copy_.advance({world_, playback.confirmed(), *call_->welcome, introduction_.room()}, now_);
    if (!call_->connection.has_delivered()) return;
    for (const Offer& part : copy_.next_parts()) call_->connection.send(part);
  }

  void take(const Connection::Malformed& /*packet*/) { ++counts_.malformed; }

  void take(const Connection::Closed& /*closed*/) { hang_up("the server closed the connection"); }

  // Only the Caller hears of this, since it comes in the place of Sealed.
  void take(const Connection::OtherVersion& /*other*/) { ++counts_.malformed; }

  void take(const Connection::Sealed& sealed) {
    if (const auto failure = introduction_.meet(address_, sealed.identity)) {
      leave();
      give_up(failure->kind, failure->why);
    }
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
    } else if (const auto* declined = std::get_if<Declined>(&control)) {
      copy_.take(*declined);
    } else if (const auto* shown = std::get_if<Directory>(&control);
               shown && introduction_.is_browsing()) {
      take(*shown);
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
    call_->is_loading = true;
    call_->playback.reset();
    call_->unpacking.reset();
    call_->download.emplace(welcome, store_);
    directory_.reset();
    introduction_.take(welcome);
    copy_.take(welcome);
    load();
  }

  // Nothing is held open while the player reads it.
  void take(const Directory& shown) {
    directory_ = shown;
    leave();
    end_call();
    failed_dials_ = 0;
    caller_.call(now_ + kRefreshDirectoryAfter, kFirstDials);
  }

  void take(const Refusal& refusal) {
    if (refusal.reason == Reason::ShuttingDown) {
      hang_up(refusal.text);
    } else if (refusal.reason == Reason::TooManyAttempts && shown_) {
      hang_up(refusal.text, kBackOff);
    } else if (refusal.reason == Reason::WrongSecret && introduction_.try_another_name()) {
      end_call();
      caller_.call(now_, kFirstDials);
    } else {
      give_up(kind_of(refusal.reason), address_ + " refused: " + refusal.text);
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
    call_->is_loading = false;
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

    Pack pack = call_->download->pack();
    call_->download.reset();
    // The same world stays the same object, so that a picture need not be built again.
    if (world_ && pack.manifest == manifest_) return begin_play(pack);
    call_->unpacking.emplace(std::move(pack));
    unpack();
  }

  void unpack() {
    call_->heard_at = now_;  // the server is waiting for us
    auto world = call_->unpacking->poll();
    if (!world) return;
    if (!*world) return refuse_world(world->error());
    store_.shelve_tunes(**world);
    world_ = std::make_shared<const World>(std::move(**world));
    manifest_ = call_->unpacking->pack().manifest;
    begin_play(call_->unpacking->pack());
    call_->unpacking.reset();
  }

  void begin_play(const Pack& pack) {
    store_.settle_on(pack);  // even in the same world, since the cache may have lost a tune
    store_.release_tunes();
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
    caller_.pump(now_);
    caller_.pump(now_ + kSeatHold);  // the added lag must not keep the farewell back
  }

  // Tries again soon, unless it has tried for long enough.
  void hang_up(const std::string& why, Micros pause = Caller::kPauseBetweenDials) {
    end_call();
    if (!shown_ && ++failed_dials_ >= kFirstDials) {
      return give_up(FailureKind::Unreachable, "cannot reach " + address_ + ": " + why);
    }
    caller_.call(now_ + pause, shown_ ? std::nullopt : std::optional{kFirstDials - failed_dials_});
    if (!shown_ || lost_at_) return;
    lost_at_ = now_;
    trouble_ = why;
  }

  void give_up(FailureKind kind, std::string why) {
    end_call();
    failure_ = kind;
    trouble_ = std::move(why);
  }

  void end_call() {
    if (call_) call_->connection.flush();  // what was read is acknowledged, so the server lets go
    if (call_ && call_->playback && call_->playback->has_picture())
      copy_.finish(*world_, call_->playback->confirmed());
    counts_ = counts();
    call_.reset();
  }

  OnlineOptions options_;
  ClientStore store_;
  Caller caller_;
  Introduction introduction_;
  CopyKeeper copy_;
  std::string address_;  // the one that answered last
  std::optional<Directory> directory_;
  std::unique_ptr<Call> call_;
  std::shared_ptr<const World> world_;
  Bytes manifest_;
  std::shared_ptr<Playback> shown_;  // outlasts its call, so that the last picture stands

  Micros now_ = 0;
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
  if (const auto sound = normalise(options); !sound) return fail(sound.error());
  auto store = ClientStore::open(options.data_dir);
  if (!store) return fail(store.error());
  return std::make_unique<RemoteSession>(std::move(options), std::move(*store));
}

}  // namespace handfast
