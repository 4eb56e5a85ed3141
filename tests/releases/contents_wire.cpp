// A recorded conversation: see write_conversation().

#include <fstream>
#include <string>
#include <variant>

#include "common/net/control.hpp"
#include "common/net/delta.hpp"
#include "common/net/handshake.hpp"
#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"
#include "tests/releases/contents.hpp"
#include "tests/releases/samples.hpp"

namespace handfast::releases {
namespace {

Bytes read_hex(std::istream& in) {
  std::string hex;
  in >> hex;
  Bytes bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(hex.substr(at, 2), nullptr, 16)));
  }
  return bytes;
}

void print_changes(const InputChanges& changes) {
  for (const InputChange& change : changes) print("  from", change.tick, pack_input(change.input));
}

// Keeps what later messages depend on.
struct Listener {
  Bytes reply;
  Facts facts;

  void operator()(const Join& join) const {
    print("join", join.room, to_hex(join.token), join.seat.value(), join.checkpoint, join.unsaved,
          join.name, join.role.value(), join.is_fleeting, join.goal, join.world,
          to_hex(join.secret.value()), to_hex(join.password.value()), "proves its key",
          is_sound(join.proof.value(), reply));
  }
  void operator()(const Welcome& welcome) const {
    print("welcome", welcome.seat, welcome.epoch, to_hex(welcome.manifest_hash),
          welcome.manifest_size, welcome.room, welcome.lineage.number,
          to_hex(welcome.lineage.origin), welcome.lineage.saved_at, welcome.takes_offers);
  }
  void operator()(const Refusal& refusal) const {
    print("refusal", name_of(refusal.reason), refusal.text);
  }
  void operator()(const Want& want) const { print("want", to_hex(want.hashes.at(0)), want.epoch); }
  void operator()(const Chunk& chunk) const { print("chunk", to_hex(chunk.bytes)); }
  void operator()(const Leave&) const { print("leave"); }
  void operator()(const ChatLine& line) const { print("chat", line.seat.value(), line.text); }
  void operator()(const RoomInfo& info) const {
    for (const auto& [name, is_connected] : info.seats) print("occupant", name, is_connected);
    print("save trouble", info.save_trouble);
  }
  void operator()(const Directory& directory) const {
    const OpenRoom& room = directory.rooms.at(0);
    print("directory", directory.name, directory.message, directory.worlds.at(0), room.name,
          room.world, room.player, room.place);
  }
  void operator()(const Offer& offer) const {
    print("offer", offer.lineage, offer.size, offer.offset, to_hex(offer.bytes));
  }
  void operator()(const Declined& declined) const { print("declined", declined.text); }

  void operator()(const Snapshot& snapshot) {
    facts = must(apply_delta(snapshot.baseline == kNever ? Facts{} : facts, snapshot.delta));
    print("snapshot", snapshot.epoch, snapshot.tick, snapshot.baseline, snapshot.heard,
          snapshot.echo, snapshot.echo_age_ms, facts.size(), "facts give its hash",
          hash_of(facts) == snapshot.hash);
    for (const TickInputs& inputs : snapshot.inputs) {
      print("  confirms", pack_input(inputs.seats[0]), pack_input(inputs.seats[1]));
    }
  }

  void hear(bool is_up, Channel channel, const Bytes& message) {
    if (channel == Channel::Control) {
      std::visit(*this, decode_control(message).value());
    } else if (channel != Channel::Inputs) {
      (*this)(decode_snapshot(message).value());
    } else if (is_up) {
      const InputMessage inputs = decode_inputs(message).value();
      print("inputs", inputs.epoch, inputs.stamp, inputs.snapshot, inputs.through);
      print_changes(inputs.changes);
    } else {
      const RelayMessage relay = decode_relay(message).value();
      print("relay", relay.epoch, relay.revision);
      print_changes(relay.changes);
    }
  }
};

}  // namespace

void print_conversation(const std::filesystem::path& file) {
  std::ifstream in{file};
  const Bytes hello = read_hex(in);
  Listener listener{.reply = read_hex(in)};
  const ServerIdentity server{sample_key("server")};
  const ClientHandshake client{sample_key("client")};
  auto [identity, link] = client.finish(listener.reply).value();
  print("a server answers the hello", server.answer(hello).has_value());
  print("the reply is from", to_hex(identity), identity == server.public_key());

  std::string direction;
  for (int number = 0; in >> direction >> number;) {
    const auto channel = static_cast<Channel>(number);
    const Bytes packet = read_hex(in);
    Bytes message;
    // A server's key for each connection is fresh, so only the client's end can be made again.
    if (direction == "up") {
      message = read_hex(in);
      Bytes sealed;
      link.seal(channel, message, sealed);
      print("seals alike", sealed == packet);
    } else {
      print("opens", link.open(channel, packet, message) == Opened::Fresh);
    }
    listener.hear(direction == "up", channel, message);
  }
}

}  // namespace handfast::releases
