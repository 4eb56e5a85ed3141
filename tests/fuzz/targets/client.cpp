// Packets to a client. The first part chooses its options, and each of the others is a Cue.

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "client/predict/online_session.hpp"
#include "common/net/delta.hpp"
#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"
#include "common/net/text.hpp"
#include "common/saves/save_store.hpp"
#include "server/edition.hpp"
#include "server/upload.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/puppet.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/lab/fake_network.hpp"

namespace handfast::fuzz {
namespace {

enum Verb : std::uint8_t {
  Sealed,  // a snapshot whose hash is 0 is given the right one
  Plain,
  Wait,
  HangUp,
  Admit,  // welcomes it to the small world, and sends what it then asks for
  Claim,  // a snapshot of the payload's words: a tick, and then entities, fields and values
  Play,   // an honest snapshot, some ticks on from the last that it adopted
  VerbCount,
};
enum Option : std::uint8_t { NoHandshake = 1, Watches = 2, StandsIn = 4, Browses = 8, Saves = 16 };

constexpr std::size_t kMostCues = 16;

const Edition& edition() {
  static const Edition small = edition_of(small_world());
  return small;
}

Welcome welcome_to(Seat seat, Epoch epoch) {
  const auto size = static_cast<std::uint32_t>(edition().manifest().size());
  return {seat, epoch, edition().manifest_hash, size, "main", {7, {1}, 99}, true};
}

OnlineOptions options_of(std::uint8_t chosen) {
  OnlineOptions options{.address = "127.0.0.1",
                        .predicts = (chosen & Watches) == 0,
                        .stands_in = (chosen & StandsIn) != 0,
                        .seek = (chosen & Browses) != 0 ? Seek::Directory : Seek::Room};
  if ((chosen & Saves) != 0) {
    options.saves = must(SaveStore::open(fresh_folder(), [](const std::string& /*line*/) {}));
  }
  return options;
}

class Call {
 public:
  explicit Call(std::uint8_t chosen)
      : server_{Puppet::server((chosen & NoHandshake) == 0)},
        session_{must(OnlineSession::open(options_of(chosen)))} {
    constexpr int kRoundTrips = 5;
    for (int trip = 0; trip < kRoundTrips; ++trip) pass(0);
  }

  void follow(const Cue& cue) {
    switch (cue.verb % VerbCount) {
      case Sealed: send(cue.on(), cue.payload); break;
      case Plain: server_.send_plain(cue.on(), cue.payload); break;
      case Wait: return cue.wait([this](Micros time) { pass(time); });
      case HangUp: server_.hang_up(); break;
      case Admit: return admit(cue.who % kSeats, cue.count);
      case Claim: claim(cue.payload); break;
      default: play_on(cue.count % kSnapshotInterval + 1, cue.who);
    }
    pass(0);
  }

  [[nodiscard]] const OnlineSession& session() const { return *session_; }

 private:
  void admit(Seat seat, Epoch epoch) {
    constexpr int kRoundTrips = 3;
    server_.send(welcome_to(seat, epoch_ = epoch));
    uploads_ = true;
    for (int trip = 0; trip < kRoundTrips; ++trip) pass(0);
    uploads_ = false;
  }

  void claim(const Bytes& payload) {
    std::vector<std::uint32_t> words(payload.size() / sizeof(std::uint32_t));
    if (words.empty()) return;
    std::memcpy(words.data(), payload.data(), words.size() * sizeof(std::uint32_t));
    std::map<std::uint64_t, Fact> by_key;
    for (std::size_t at = 1; at + 2 < words.size(); at += 3) {
      const Fact fact{words[at], static_cast<FieldNumber>(words[at + 1]),
                      static_cast<std::int32_t>(words[at + 2])};
      if (fact.value != 0) by_key[fact.key()] = fact;
    }
    Facts facts;
    for (const auto& [key, fact] : by_key) facts.push_back(fact);
    Snapshot snapshot{.epoch = epoch_, .tick = words[0], .inputs = {TickInputs{}}};
    write_delta({}, facts, snapshot.delta);
    send(Channel::BigSnapshots, encode_snapshot(snapshot));
  }

  void play_on(Ticks ticks, std::uint8_t seed) {
    const World& world = *small_world();
    const State from =
        session_->world() ? session_->confirmed() : initial_state(world, world.start());
    Playthrough game{world, from, Playthrough::wanderers(seed)};
    Snapshot snapshot{.epoch = epoch_,
                      .baseline = sent_.contains(from.tick) ? from.tick : kNever,
                      .heard = from.tick,
                      .echo = static_cast<std::uint16_t>(now_ / 1000)};
    while (snapshot.inputs.size() < ticks) {
      game.advance();
      snapshot.inputs.push_back(game.inputs());
    }
    snapshot.tick = game.state().tick;
    write_delta(sent_[snapshot.baseline], facts_of(game.state()), snapshot.delta);
    send(Channel::Snapshots, encode_snapshot(snapshot));
  }

  void send(Channel channel, const Bytes& message) {
    check_codecs(message);
    auto snapshot = channel >= Channel::Snapshots ? decode_snapshot(message) : std::nullopt;
    if (!snapshot || snapshot->hash != 0) return server_.send(channel, message);
    if (auto facts = apply_delta(sent_[snapshot->baseline], snapshot->delta)) {
      snapshot->hash = hash_of(*facts);
      sent_[snapshot->tick] = std::move(*facts);
    }
    server_.send(channel, encode_snapshot(*snapshot));
  }

  void pass(Micros time) {
    session_->advance(now_ += time, [this](Seat seat, const State& shown) {
      return pilots_[seat]->decide(*session_->world(), shown, seat);
    });
    server_.advance(now_,
                    [this](Channel channel, const Bytes& message) { hear(channel, message); });
    look();
  }

  void hear(Channel channel, const Bytes& message) {
    if (channel != Channel::Control) {
      return require(decode_inputs(message).has_value(), "a client's inputs decode");
    }
    const auto control = decode_control(message);
    require(control.has_value(), "a client's control message decodes");
    const auto* want = std::get_if<Want>(&*control);
    Upload upload;
    if (want == nullptr || !uploads_ || !upload.start(edition(), *want)) return;
    while (!upload.is_done()) server_.send(upload.next());
  }

  // As a window would.
  void look() {
    std::string words = session_->status().failure + session_->save_trouble() +
                        session_->name_of(0) + session_->name_of(1);
    for (const ChatLine& line : session_->fresh_chat()) words += line.text;
    if (const Directory* directory = session_->directory()) {
      words += directory->name + directory->message;
      for (const OpenRoom& room : directory->rooms) words += room.name + room.player + room.place;
      const std::string room = directory->rooms.empty() ? "" : directory->rooms[0].name;
      is_accepted(session_->choose({.room = room}));
    }
    require(printable(words) == words, "what a server says can be shown");
    if (session_->copy_question() != nullptr) is_accepted(session_->answer(CopyAnswer::Mine));
    if (const auto invite = session_->invite()) must(write_invite(*invite));
    if (!session_->world()) return;
    require(session_->between() >= 0 && session_->between() <= 1, "it lies between two ticks");
    for (const Event& event : session_->fresh_events()) {
      require(event.place.street < session_->world()->streets().size(), "an event is on a street");
    }
  }

  FakeNetwork network_{1};
  Puppet server_;
  std::unique_ptr<OnlineSession> session_;
  Playthrough::Pilots pilots_ = Playthrough::wanderers(1);
  Micros now_ = kMicrosPerSecond;
  Epoch epoch_ = 0;
  bool uploads_ = false;
  std::map<Tick, Facts> sent_;
};

void run(ByteView input) {
  std::vector<Bytes> parts = parts_of(input);
  parts.resize(std::min(parts.size(), kMostCues));
  Call call{Cue::from(parts[0]).verb};
  for (const Bytes& part : std::span{parts}.subspan(1)) call.follow(Cue::from(part));
}

Bytes says(const Control& control) { return Cue{Sealed, 0, 0, 0, encode_control(control)}.part(); }

Bytes claims(const State& state) {
  std::vector<std::uint32_t> words{state.tick};
  for (const Fact& fact : facts_of(state)) {
    words.insert(words.end(), {fact.entity, fact.field, static_cast<std::uint32_t>(fact.value)});
  }
  Cue cue{.verb = Claim, .payload = Bytes(words.size() * sizeof(std::uint32_t))};
  std::memcpy(cue.payload.data(), words.data(), cue.payload.size());
  return cue.part();
}

// States of wanderers, each of which has a field that none before it had.
std::vector<State> varied_states() {
  const World& world = *small_world();
  std::vector<State> states;
  std::set<std::pair<bool, FieldNumber>> seen;
  for (const std::string checkpoint : {"start", "middle", "below"}) {
    Playthrough game{world, world.find_object(checkpoint)->id, Playthrough::wanderers(3)};
    for (int tick = 1; tick <= 600; ++tick) {
      game.advance();
      if (tick % 12 != 0) continue;
      const std::size_t known = seen.size();
      for (const Fact& fact : facts_of(game.state())) {
        seen.emplace(fact.entity < kFirstStreetEntity, fact.field);
      }
      if (seen.size() > known) states.push_back(game.state());
    }
  }
  return states;
}

std::vector<Bytes> seeds() {
  const Bytes admit = Cue{Admit}.part();
  const Bytes play = Cue{Play, 0, 0, 2}.part();
  const Bytes wait = Cue{Wait, 0, 0, 2}.part();
  const Input jump = next_input({}, {.held = bit(Button::Jump)});
  const Bytes relay = Cue{Sealed, 0, 1, 0, encode_relay({0, 1, {{5, jump}}})}.part();
  Snapshot snapshot{.tick = 9, .inputs = {{}, {{jump}}}, .heard = 8, .echo = 990, .echo_age_ms = 5};
  write_delta({}, facts_of(initial_state(*small_world(), small_world()->start())), snapshot.delta);
  const Bytes whole = Cue{Sealed, 0, 2, 0, encode_snapshot(snapshot)}.part();
  const Bytes reply = ServerIdentity{Key{1}}.answer(preamble() + Key{9})->reply;

  Call honest{0};
  for (const Bytes& part : {admit, play, wait, play}) honest.follow(Cue::from(part));
  require(honest.session().counts().snapshots == 2, "a client takes a puppet for a server");

  std::vector<std::vector<Bytes>> scenes{
      {{NoHandshake}, Cue{Plain, 0, 0, 0, reply}.part()},
      {{0},
       says(welcome_to(1, 0)),
       says(Chunk{Bytes{} + edition().manifest()}),
       says(Chunk{{1, 2}})},
      {{0}, says(Refusal{Reason::ShuttingDown, "back soon"}), Cue{Wait, 0, 0, 200}.part(), wait},
      {{Browses}, says(Directory{"Ours", "Hello", {"small"}, {{"den", "small", "Ada", "lane"}}})},
      {{0}, says(RoomInfo{{{{"Ada", true}, {"Bo"}}}, "full"}), says(ChatLine{1, "Über"})},
      {{0}, admit, play, wait, relay, wait, play, Cue{Admit, 1, 0, 1}.part(), play},
      {{StandsIn}, admit, whole, wait, play},
      {{Watches}, admit, whole, wait, Cue{HangUp}.part(), wait},
      {{Saves}, admit, play, wait, says(Declined{"no"}), Cue{Admit, 0, 0, 1}.part(), play, wait}};
  for (const State& state : varied_states())
    scenes.push_back({{0}, admit, claims(state), wait, play});
  std::vector<Bytes> all(scenes.size());
  std::ranges::transform(scenes, all.begin(), joined);
  return all;
}

}  // namespace

const Target client_target{"client", run, seeds};

}  // namespace handfast::fuzz
