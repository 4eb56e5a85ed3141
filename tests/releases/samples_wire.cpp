#include <fstream>

#include "common/net/control.hpp"
#include "common/net/delta.hpp"
#include "common/net/handshake.hpp"
#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/releases/samples.hpp"

namespace handfast::releases {
namespace {

constexpr Epoch kEpoch = 3;

struct Conversation {
  std::ofstream out;
  SealedLink client;
  SealedLink server;

  void up(Channel channel, const Bytes& message) {
    Bytes packet;
    client.seal(channel, message, packet);
    out << "up " << static_cast<int>(channel) << ' ' << to_hex(packet) << ' ' << to_hex(message)
        << '\n';
  }
  void down(Channel channel, const Bytes& message) {
    Bytes packet;
    server.seal(channel, message, packet);
    out << "down " << static_cast<int>(channel) << ' ' << to_hex(packet) << '\n';
  }
  void up(const Control& control) { up(Channel::Control, encode_control(control)); }
  void down(const Control& control) { down(Channel::Control, encode_control(control)); }
};

void play(const World& city, Conversation& talk) {
  Playthrough room{city, city.start(), Playthrough::wanderers(1)};
  Facts base;
  Tick baseline = kNever;
  for (int round = 0; round < 3; ++round) {
    Snapshot snapshot{.epoch = kEpoch, .baseline = baseline, .echo = 65'000, .echo_age_ms = 12};
    InputChanges changes;
    for (int tick = 0; tick < 6; ++tick) {
      room.advance();
      snapshot.inputs.push_back(room.inputs());
      if (tick % 3 == 0) changes.push_back({room.state().tick, room.inputs().seats[0]});
    }
    const Facts facts = facts_of(room.state());
    snapshot.tick = snapshot.heard = room.state().tick;
    snapshot.hash = hash_of(facts);
    write_delta(base, facts, snapshot.delta);

    talk.up(Channel::Inputs, encode_inputs({kEpoch, 65'000, baseline, snapshot.tick, changes}));
    talk.down(Channel::Inputs, encode_relay({kEpoch, snapshot.tick, changes}));
    talk.down(Channel::Snapshots, encode_snapshot(snapshot));
    base = facts;
    baseline = snapshot.tick;
  }
}

}  // namespace

void write_conversation(const World& city, const std::filesystem::path& file) {
  const ClientHandshake client{sample_key("client")};
  const auto [reply, link] = ServerIdentity{sample_key("server")}.answer(client.hello()).value();
  Conversation talk{std::ofstream{file}, client.finish(reply).value().link, link};
  talk.out << to_hex(client.hello()) << '\n' << to_hex(reply) << '\n';

  const BlobHash hash{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  talk.up(Join{"midway", sample_key("token"), Seat{1}, "start", true, "Zoë", Role::Striker, true,
               Goal::Partner, "city", RoomSecret{9, 8, 7}, sample_key("password"),
               prove_key(sample_key("player"), reply)});
  talk.down(Directory{"Lantern Hill", "Be kind", {"city"}, {{"main", "city", "Moth", "quay"}}});
  talk.down(Welcome{1, kEpoch, hash, 4321, "midway", {7, hash, 1'790'000'000}, true});
  talk.up(Want{{hash}, kEpoch});
  talk.down(Chunk{{10, 20, 30}});
  talk.down(RoomInfo{{{{"Moth", false}, {"Zoë", true}}}, "the disk is full"});
  play(city, talk);
  talk.up(ChatLine{Seat{1}, "on three…"});
  talk.up(Offer{7, 4099, 4096, {40, 50, 60}});
  talk.down(Declined{"this server takes no saves"});
  talk.down(Refusal{Reason::TooManySaves, "there is no room for another save"});
  talk.up(Leave{});
}

}  // namespace handfast::releases
