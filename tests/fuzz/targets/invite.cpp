// Invites, addresses, and both halves of LAN discovery. The first byte says which.

#include "common/net/invite.hpp"

#include "common/net/discovery.hpp"
#include "common/net/invite_addresses.hpp"
#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"

namespace handfast::fuzz {
namespace {

enum Mode : std::uint8_t { Pasted, Payload, Query, Replies, ModeCount };

constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr IpAddress kOwn = 0xC0A8'0002;
constexpr IpAddress kNeighbour = 0xC0A8'0007;
// After the magic and the format, in a query and a reply alike.
constexpr std::size_t kNonceAt = 5;
constexpr std::size_t kNonceBytes = 8;

std::vector<os::Interface> home_network() { return {{"eth0", kOwn, 0xFFFF'FF00, true}}; }

LanGame sample_game() {
  return {"Zoë's game", "city", std::string(20, 'a'), {kOwn, kDefaultPort}, 1, 2, true};
}

std::string symbols_of(ByteView bytes) {
  std::string symbols;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 5) {
    const unsigned next = bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0;
    symbols += kAlphabet[(unsigned{bytes[bit / 8]} << 8U | next) >> (11 - bit % 8) & 31U];
  }
  return symbols;
}

// As docs/invites.md has it, with the check that no mutation would find.
std::string invite_holding(ByteView payload) {
  const std::string symbols =
      std::string{'1', kAlphabet[payload.size() / 32 % 32], kAlphabet[payload.size() % 32]} +
      symbols_of(payload);
  return "handfast-" + symbols + symbols_of(derive_key(Key{}, symbols)).substr(0, 6);
}

void read_pasted(std::string_view text) {
  if (const auto invite = read_invite(text); is_accepted(invite)) {
    const std::string written = must(write_invite(*invite));
    require(looks_like_invite(written), "an invite looks like one");
    require(must(write_invite(must(read_invite(written)))) == written, "an invite reads back");
    is_accepted(read_invite_or_address(text));
  } else if (!looks_like_invite(text)) {
    is_accepted(read_invite_or_address(text));
  }
  if (const auto name = parse_host_and_port(text); is_accepted(name)) {
    const std::string written = to_string(*name);
    require(to_string(must(parse_host_and_port(written))) == written, "an address reads back");
  }
  if (const auto names = parse_public_addresses(text); is_accepted(names)) {
    const auto all = invite_addresses({{kOwn, kDefaultPort}, *names}, home_network());
    require(!all.empty() && all.size() <= kMostInviteAddresses, "the addresses fit an invite");
    is_accepted(write_invite({all}));
  }
  if (const auto room = normal_room_name(text); is_accepted(room)) {
    require(must(normal_room_name(*room)) == *room, "a room's normal name is normal");
  }
}

void answer(ByteView query) {
  const auto reply = Responder{}.answer(query, {kNeighbour, 5}, sample_game(), home_network(), 0);
  require(!reply || reply->size() <= query.size(), "no reply is longer than its query");
}

void hear(ByteView replies) {
  Sightings seen;
  const Bytes query = seen.query();
  Micros now = 0;
  for (Bytes& reply : parts_of(replies)) {
    if (reply.size() >= kNonceAt + kNonceBytes) {
      std::copy_n(&query[kNonceAt], kNonceBytes, &reply[kNonceAt]);
    }
    seen.hear(reply, kNeighbour, now += kMicrosPerSecond / 10);
    seen.forget_silent(now);
  }
  require(seen.games().size() <= Sightings::kMostGames, "the list of games is bounded");
  for (const Sightings::Sighting& each : seen.games()) {
    require(printable(each.game.name) == each.game.name, "a game's name can be shown");
    require(printable(each.game.world) == each.game.world, "a world's name can be shown");
    must(write_invite({.addresses = each.addresses(), .fingerprint = each.game.fingerprint}));
  }
}

void run(ByteView input) {
  if (input.empty()) return;
  const ByteView rest = input.subspan(1);
  switch (input[0] % ModeCount) {
    case Pasted: return read_pasted(text_of(rest));
    case Payload: return read_pasted(invite_holding(rest));
    case Query: return answer(rest);
    default: return hear(rest);
  }
}

std::vector<Bytes> seeds() {
  const std::string invite = must(write_invite(
      {{{"192.0.2.7"}, {"play.example.org", 4000}}, "attic", RoomSecret{1}, std::string(20, 'c')}));
  const Bytes payload{0x42, 0, 192, 0, 2, 7, 3, 3, 'a', '.', 'b', 15, 160, 2, 'h', 'i'};
  const Bytes whole_payload = payload + RoomSecret{7};
  must(read_invite(invite_holding(whole_payload)));
  Bytes query = Sightings{}.query();
  std::fill_n(&query[kNonceAt], kNonceBytes, 0);
  const Bytes reply =
      Responder{}.answer(query, {kNeighbour, 5}, sample_game(), home_network(), 0).value();
  return {Bytes{Pasted} + bytes_of(invite),
          Bytes{Pasted} + bytes_of("Come and play: \"" + invite + "\"!"),
          Bytes{Pasted} + bytes_of("Play.example.org:4000"),
          Bytes{Pasted} + bytes_of("192.0.2.7, example.org:9"),
          Bytes{Payload} + whole_payload,
          Bytes{Query} + query,
          Bytes{Replies} + joined({reply, reply})};
}

}  // namespace

const Target invite_target{"invite", run, seeds};

}  // namespace handfast::fuzz
