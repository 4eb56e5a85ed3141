#include "common/net/discovery.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "common/net/invite.hpp"
#include "common/net/invite_addresses.hpp"
#include "common/net/keys.hpp"
#include "common/net/text.hpp"
#include "common/net/wire.hpp"

namespace handfast {
namespace {

constexpr std::uint32_t kQueryMagic = 0x48464C3F;  // "HFL?"
constexpr std::uint32_t kReplyMagic = 0x48464C21;  // "HFL!"
constexpr std::uint8_t kFormat = 1;
constexpr std::size_t kMostNameBytes = 48;
constexpr std::size_t kFingerprintDigits = 20;
constexpr std::uint8_t kNeedsInvite = 1;
constexpr std::uint8_t kNeedsPassword = 2;

// Never in the middle of a character.
std::string shortened(std::string_view text) {
  std::size_t size = std::min(text.size(), kMostNameBytes);
  while (size > 0 && size < text.size() &&
         std::countl_one(static_cast<std::uint8_t>(text[size])) == 1) {
    --size;
  }
  return printable(text.substr(0, size));
}

Bytes reply_of(const LanGame& game, std::uint64_t nonce) {
  WireWriter out;
  out.number(kReplyMagic);
  out.number(kFormat);
  out.number(nonce);
  out.number(game.protocol);
  out.number(game.listening.address);
  out.number(game.listening.port);
  out.number(game.players);
  out.number(game.seats);
  out.number(static_cast<std::uint8_t>((game.needs_invite ? kNeedsInvite : 0) |
                                       (game.needs_password ? kNeedsPassword : 0)));
  out.text(game.fingerprint);
  out.text(shortened(game.name));
  out.text(shortened(game.world));
  return out.written();
}

// A later format may only add to the end, so its number does not matter here.
std::optional<LanGame> game_in(ByteView reply, std::uint64_t nonce) {
  WireReader in{reply};
  if (in.number<std::uint32_t>() != kReplyMagic || in.number<std::uint8_t>() < kFormat ||
      in.number<std::uint64_t>() != nonce) {
    return std::nullopt;
  }
  LanGame game;
  game.protocol = in.number<std::uint16_t>();
  game.listening = {in.number<IpAddress>(), in.number<std::uint16_t>()};
  game.players = in.number<std::uint16_t>();
  game.seats = in.number<std::uint16_t>();
  const auto needs = in.number<std::uint8_t>();
  game.needs_invite = (needs & kNeedsInvite) != 0;
  game.needs_password = (needs & kNeedsPassword) != 0;
  game.fingerprint = in.text();
  game.name = shortened(in.text());
  game.world = shortened(in.text());
  const bool is_sound = in.ok() && game.listening.port != 0 &&
                        game.fingerprint.size() == kFingerprintDigits &&
                        game.fingerprint.find_first_not_of("0123456789abcdef") == std::string::npos;
  return is_sound ? std::optional{game} : std::nullopt;
}

bool is_neighbour(IpAddress other, IpAddress own, const std::vector<os::Interface>& interfaces) {
  if (scope_of(other) == Scope::Loopback) return true;
  return std::ranges::any_of(interfaces, [&](const os::Interface& each) {
    const bool is_broadcast = ~each.mask > 1 && (other | each.mask) == ~IpAddress{0};
    return (own == kAnyAddress || own == each.address) && !is_broadcast &&
           ((other ^ each.address) & each.mask) == 0;
  });
}

}  // namespace

std::optional<Bytes> Responder::answer(ByteView query, Endpoint from, const LanGame& game,
                                       const std::vector<os::Interface>& interfaces, Micros now) {
  WireReader in{query};
  if (in.number<std::uint32_t>() != kQueryMagic || in.number<std::uint8_t>() < kFormat ||
      !is_neighbour(from.address, game.listening.address, interfaces)) {
    return std::nullopt;
  }
  Bytes reply = reply_of(game, in.number<std::uint64_t>());
  if (reply.size() > query.size()) return std::nullopt;

  if (now >= second_ends_at_) {
    second_ends_at_ = now + kMicrosPerSecond;
    replies_ = 0;
    replies_to_.clear();
  }
  if (replies_ == kRepliesPerSecond || replies_to_[from.address] == kRepliesPerSecondToOne) {
    return std::nullopt;
  }
  ++replies_;
  ++replies_to_[from.address];
  return reply;
}

std::vector<HostAndPort> Sightings::Sighting::addresses() const {
  std::vector<HostAndPort> names;
  for (const auto& [where, when] : heard_at) names.push_back({dotted(where.address), where.port});
  return names;
}

Sightings::Sightings() : nonce_{WireReader{random_key()}.number<std::uint64_t>()} {}

Bytes Sightings::query() const {
  WireWriter out;
  out.number(kQueryMagic);
  out.number(kFormat);
  out.number(nonce_);
  Bytes padded = out.written();
  padded.resize(kQueryBytes);
  return padded;
}

void Sightings::hear(ByteView reply, IpAddress from, Micros now) {
  auto game = game_in(reply, nonce_);
  if (!game) return;
  const IpAddress stated = game->listening.address;
  const Endpoint where{stated == kAnyAddress ? from : stated, game->listening.port};

  auto known = std::ranges::find(games_, game->fingerprint,
                                 [](const Sighting& each) { return each.game.fingerprint; });
  if (known == games_.end()) {
    if (games_.size() == kMostGames) return;
    known = games_.insert(known, Sighting{});
  }
  known->game = std::move(*game);
  if (known->heard_at.size() < kMostInviteAddresses || known->heard_at.contains(where)) {
    known->heard_at[where] = now;
  }
}

void Sightings::forget_silent(Micros now) {
  for (Sighting& each : games_) {
    std::erase_if(each.heard_at, [&](const auto& way) { return now - way.second > kForgetAfter; });
  }
  std::erase_if(games_, [](const Sighting& each) { return each.heard_at.empty(); });
}

std::vector<IpAddress> broadcast_addresses(IpAddress own,
                                           const std::vector<os::Interface>& interfaces) {
  std::vector<IpAddress> addresses;
  for (const os::Interface& each : interfaces) {
    // A network of one or two addresses has none to spare for broadcasts.
    if (!each.can_broadcast || ~each.mask <= 1) continue;
    const IpAddress everyone = each.address | ~each.mask;
    if ((own == kAnyAddress || own == each.address) &&
        std::ranges::count(addresses, everyone) == 0) {
      addresses.push_back(everyone);
    }
  }
  return addresses;
}

}  // namespace handfast
