// Packets to a server. The first part chooses its options, and each of the others is a Cue.

#include <algorithm>

#include "common/net/input_codec.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/theatre.hpp"
#include "tests/fuzz/worlds.hpp"

namespace handfast::fuzz {
namespace {

enum Verb : std::uint8_t { Sealed, Plain, Wait, HangUp, Reload, VerbCount };
enum Option : std::uint8_t { TakesOffers = 1, OnlyRoom = 2, Strict = 4, Saves = 8 };

constexpr std::size_t kMostCues = 24;

ServerOptions options_of(std::uint8_t chosen) {
  ServerOptions options{.accepts_offered_saves = (chosen & TakesOffers) != 0};
  if ((chosen & OnlyRoom) != 0) options.only_room = "attic";
  if ((chosen & Strict) != 0) {
    options.max_per_address = 1;
    options.limits = {.spare_connections = 1,
                      .attempts_per_minute = 2,
                      .guesses_per_minute = 1,
                      .packet_bytes = kLeastPacketBytes,
                      .name_bytes = 4,
                      .saved_rooms = 1};
  }
  if ((chosen & Saves) != 0) options.data_dir = fresh_folder();
  return options;
}

// What depends on a random number is filled in where the message has it blank.
Bytes completed(const Bytes& message, const Puppet& puppet, const Welcome& welcome) {
  auto control = decode_control(message);
  if (!control) return message;
  if (auto* offer = std::get_if<Offer>(&*control); offer != nullptr && offer->lineage == 0) {
    offer->lineage = welcome.lineage.number;
    return encode_control(*control);
  }
  auto* join = std::get_if<Join>(&*control);
  if (join == nullptr || !join->proof || join->proof->signature[0] != 0) return message;
  join->proof = prove_key(join->proof->key, puppet.reply());
  return encode_control(*control);
}

void follow(Theatre& theatre, const Cue& cue) {
  const std::size_t who = cue.who % Theatre::kPuppets;
  switch (cue.verb % VerbCount) {
    case Sealed: {
      check_codecs(cue.payload);
      Puppet& puppet = theatre.puppet(who);
      puppet.send(cue.on(), completed(cue.payload, puppet, theatre.welcome(who)));
      break;
    }
    case Plain: theatre.puppet(who, false).send_plain(cue.on(), cue.payload); break;
    case Wait: return cue.wait([&](Micros time) { theatre.pass(time); });
    case HangUp: theatre.puppet(who).hang_up(); break;
    default: theatre.server().reload(edition_of(small_world()));
  }
  theatre.pass(0);
}

void run(ByteView input) {
  std::vector<Bytes> parts = parts_of(input);
  parts.resize(std::min(parts.size(), kMostCues));
  Theatre theatre{options_of(Cue::from(parts[0]).verb)};
  for (const Bytes& part : std::span{parts}.subspan(1)) follow(theatre, Cue::from(part));
  theatre.check_rooms();
  must(theatre.server().shut_down());
  theatre.listen();
}

Bytes says(std::uint8_t who, const Control& control) {
  return Cue{Sealed, who, 0, 0, encode_control(control)}.part();
}

Bytes presses(std::uint8_t who, Channel channel, Tick tick) {
  const Input run = next_input({}, {.stick = {4, 0}, .held = bit(Button::Hand)});
  const Input ask = next_input(run, {.command = Command::RestartSection, .aim = {9, -9}});
  const InputMessage message{0, 17, tick / 2, tick + 3, {{tick + 1, run}, {tick + 3, ask}}};
  return Cue{Sealed, who, static_cast<std::uint8_t>(channel), 0, encode_inputs(message)}.part();
}

std::vector<Bytes> seeds() {
  const Edition edition = edition_of(small_world());
  const Bytes save = encode_save({.checkpoint = "middle", .unlocked = {"middle"}});
  const auto size = static_cast<std::uint32_t>(save.size());
  const Bytes wait = Cue{Wait, 0, 0, 6}.part();
  const Bytes first = says(0, Join{.room = "main", .token = {1}, .name = "Ada"});
  const Bytes second = says(1, Join{.room = "Main", .token = {2}, .role = Role::Alchemist});
  const Bytes hidden = says(0, Join{.room = "den", .token = {1}, .secret = RoomSecret{5}});
  const Bytes full = says(2, Join{"attic",
                                  {3},
                                  1,
                                  "middle",
                                  true,
                                  "Bo",
                                  Role::Striker,
                                  true,
                                  Goal::Room,
                                  "small",
                                  RoomSecret{6},
                                  Key{7},
                                  KeyProof{{8}}});
  const Bytes hello = preamble() + Key{9};
  const std::vector<std::vector<Bytes>> scenes{
      {{0}, Cue{Plain, 0, 0, 0, hello}.part(), Cue{Plain, 0, 1, 0, Bytes(40)}.part()},
      {{0}, first, says(0, Want{{edition.manifest_hash, edition.blobs.begin()->first}}), wait},
      {{0},
       first,
       second,
       presses(0, Channel::Inputs, 1),
       presses(1, Channel::Inputs, 1),
       wait,
       presses(0, Channel::Inputs, 8),
       wait},
      {{0}, first, presses(0, Channel::Inputs, 1), presses(0, kStandInChannel, 1), wait},
      {{0}, first, second, says(1, ChatLine{.text = "Über"}), says(0, Leave{})},
      {{0}, first, Cue{HangUp}.part(), first, Cue{Reload}.part(), Cue{Wait, 0, 0, 255}.part()},
      {{0},
       says(0, Join{.goal = Goal::Partner}),
       says(1, Join{.goal = Goal::Directory}),
       says(2, Join{.token = {3}, .goal = Goal::Partner})},
      {{TakesOffers}, first, says(0, Offer{0, size, 0, save}), wait},
      {{TakesOffers | Saves}, hidden, says(0, Offer{0, size, 0, save}), says(0, Leave{}), hidden},
      {{OnlyRoom}, full, first},
      {{Strict}, full, hidden, second}};
  std::vector<Bytes> all(scenes.size());
  std::ranges::transform(scenes, all.begin(), joined);
  return all;
}

}  // namespace

const Target server_target{"server", run, seeds};

}  // namespace handfast::fuzz
