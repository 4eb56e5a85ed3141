#include "common/net/invite.hpp"

#include <algorithm>
#include <utility>

#include "common/base/bytes.hpp"
#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"
#include "common/net/text.hpp"
#include "common/net/wire.hpp"

namespace handfast {
namespace {

constexpr std::string_view kMarker = "handfast";
constexpr char kVersion = '1';
// Crockford's: it lacks the letters that are taken for digits.
constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::size_t kBitsPerSymbol = 5;
constexpr std::size_t kLengthSymbols = 2;
constexpr std::size_t kCheckSymbols = 6;
constexpr std::size_t kMostPayloadBytes = 400;
constexpr std::size_t kFingerprintBytes = 10;
// The length of the shortest invite, less its marker.
constexpr std::size_t kFewestSymbols = 17;
// No host name is likely to go on for this long without a dot or a dash.
constexpr std::size_t kSuspiciousRun = 40;

constexpr std::uint8_t kHasFingerprint = 0x80;
constexpr std::uint8_t kHasSecret = 0x40;
constexpr std::uint8_t kAddressCountBits = 0x0F;
constexpr std::uint8_t kIsName = 1;
constexpr std::uint8_t kHasPort = 2;

std::size_t symbols_for(std::size_t bytes) {
  return (bytes * 8 + kBitsPerSymbol - 1) / kBitsPerSymbol;
}

// Regroups bits, highest first. Zeros fill the last group.
Bytes regrouped(ByteView groups, std::size_t from_bits, std::size_t to_bits) {
  Bytes out((groups.size() * from_bits + to_bits - 1) / to_bits);
  for (std::size_t bit = 0; bit < groups.size() * from_bits; ++bit) {
    const unsigned value = groups[bit / from_bits] >> (from_bits - 1 - bit % from_bits) & 1U;
    out[bit / to_bits] |= static_cast<std::uint8_t>(value << (to_bits - 1 - bit % to_bits));
  }
  return out;
}

std::string to_symbols(ByteView bytes) {
  std::string symbols;
  for (const std::uint8_t digit : regrouped(bytes, 8, kBitsPerSymbol)) symbols += kAlphabet[digit];
  return symbols;
}

Bytes from_symbols(std::string_view symbols) {
  Bytes digits;
  for (const char each : symbols) digits.push_back(static_cast<std::uint8_t>(kAlphabet.find(each)));
  Bytes bytes = regrouped(digits, kBitsPerSymbol, 8);
  bytes.resize(symbols.size() * kBitsPerSymbol / 8);
  return bytes;
}

std::string check_of(std::string_view symbols) {
  return to_symbols(derive_key(Key{}, symbols)).substr(0, kCheckSymbols);
}

Result<> put_address(WireWriter& out, const HostAndPort& name, std::uint16_t& port) {
  if (const auto sound = parse_host_and_port(to_string(name)); !sound) return fail(sound.error());
  if (name.host.size() > kMostWireTextBytes) return fail("a host name is too long for an invite");
  const auto address = parse_ip_address(name.host);
  out.number<std::uint8_t>((address ? 0 : kIsName) | (name.port == port ? 0 : kHasPort));
  if (address) {
    out.number(*address);
  } else {
    out.text(name.host);
  }
  if (std::exchange(port, name.port) != name.port) out.number(port);
  return {};
}

Result<Bytes> payload_of(const Invite& invite) {
  if (invite.addresses.empty() || invite.addresses.size() > kMostInviteAddresses) {
    return fail("an invite holds from 1 to " + std::to_string(kMostInviteAddresses) + " addresses");
  }
  const auto room = invite.room.empty() ? std::string{} : normal_room_name(invite.room);
  if (!room) return fail(room.error());

  WireWriter out;
  out.number(static_cast<std::uint8_t>((invite.fingerprint.empty() ? 0U : kHasFingerprint) |
                                       (invite.secret ? kHasSecret : 0U) |
                                       invite.addresses.size()));
  if (!invite.fingerprint.empty()) {
    const auto key =
        key_from_hex(invite.fingerprint + std::string((sizeof(Key) - kFingerprintBytes) * 2, '0'));
    if (!key) return fail("'" + printable(invite.fingerprint) + "' is not a fingerprint");
    out.bytes(ByteView{*key}.first(kFingerprintBytes));
  }
  std::uint16_t port = kDefaultPort;
  for (const HostAndPort& address : invite.addresses) {
    if (const auto put = put_address(out, address, port); !put) return fail(put.error());
  }
  out.text(*room);
  // Last, so that an invite cut too short to be known for one has lost it.
  if (invite.secret) out.bytes(*invite.secret);
  if (out.written().size() > kMostPayloadBytes) {
    return fail("the host names are too long for an invite");
  }
  return out.written();
}

std::optional<Invite> invite_in(ByteView payload) {
  WireReader in{payload};
  Invite invite;
  const auto head = in.number<std::uint8_t>();
  if ((head & kHasFingerprint) != 0) invite.fingerprint = to_hex(in.bytes(kFingerprintBytes));
  std::uint16_t port = kDefaultPort;
  for (int left = head & kAddressCountBits; left > 0; --left) {
    const auto kind = in.number<std::uint8_t>();
    std::string host = (kind & kIsName) != 0 ? in.text() : dotted(in.number<IpAddress>());
    if ((kind & kHasPort) != 0) port = in.number<std::uint16_t>();
    invite.addresses.push_back({folded(host), port});
  }
  invite.room = in.text();
  if ((head & kHasSecret) != 0) {
    std::ranges::copy(in.bytes(sizeof(RoomSecret)), invite.secret.emplace().begin());
  }
  // Only what a writer would make is sound, so the writer's checks serve both.
  const auto again = payload_of(invite);
  if (!again || !std::ranges::equal(*again, payload)) return std::nullopt;
  return invite;
}

bool is_digit(char each) { return each >= '0' && each <= '9'; }

// Its letters, in lower case, and its digits. Chats add all else: blanks, quotes and marks.
std::string bare(std::string_view text) {
  std::string kept = folded(text);
  std::erase_if(kept, [](char each) { return !is_digit(each) && (each < 'a' || each > 'z'); });
  return kept;
}

std::size_t longest_run(std::string_view text) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char each : text) {
    run = each == '.' || each == '-' || each == ':' ? 0 : run + 1;
    longest = std::max(longest, run);
  }
  return longest;
}

// What follows each marker that has a version after it.
std::vector<std::string> candidates_in(std::string_view text) {
  const std::string letters = bare(text);
  std::vector<std::string> found;
  for (auto at = letters.find(kMarker); at != std::string::npos; at = letters.find(kMarker, at)) {
    at += kMarker.size();
    std::string symbols = letters.substr(at);
    std::ranges::replace(symbols, 'o', '0');
    std::ranges::replace(symbols, 'i', '1');
    std::ranges::replace(symbols, 'l', '1');
    // The word may as well begin "Handfast is".
    const bool is_long = symbols.size() >= kFewestSymbols;
    if (is_digit(letters[at]) || (is_long && symbols[0] == kVersion && is_digit(symbols[1]))) {
      found.push_back(std::move(symbols));
    }
  }
  return found;
}

// How many symbols the invite says that it has, from its version to its check.
std::size_t stated_size(std::string_view symbols) {
  const std::size_t high = kAlphabet.find(symbols[1]) % kAlphabet.size();
  const std::size_t low = kAlphabet.find(symbols[2]) % kAlphabet.size();
  return 1 + kLengthSymbols + symbols_for(high * kAlphabet.size() + low) + kCheckSymbols;
}

bool checks_out(std::string_view symbols) {
  const std::size_t size = stated_size(symbols);
  if (size > symbols.size()) return false;
  const std::string_view body = symbols.substr(0, size - kCheckSymbols);
  return body.find_first_not_of(kAlphabet) == std::string_view::npos &&
         check_of(body) == symbols.substr(body.size(), kCheckSymbols);
}

std::string what_is_wrong(std::string symbols) {
  const std::size_t size = stated_size(symbols);
  const std::size_t longest = 1 + kLengthSymbols + symbols_for(kMostPayloadBytes) + kCheckSymbols;
  symbols.resize(std::min(symbols.size(), longest));
  for (std::size_t at = 1; at < std::min(size, symbols.size()); ++at) {
    const char typed = symbols[at];
    for (const char other : kAlphabet) {
      symbols[at] = other;
      if (!checks_out(symbols)) continue;
      return "the invite has a typo: character " + std::to_string(at + 1) + " after the dash";
    }
    symbols[at] = typed;
  }
  if (size <= symbols.size() || size > longest) return "the invite has a typo: copy it again";
  return "the invite is cut short: it has " + std::to_string(symbols.size()) + " of its " +
         std::to_string(size) + " characters after the dash";
}

}  // namespace

RoomSecret random_room_secret() {
  RoomSecret secret{};
  std::copy_n(random_key().begin(), secret.size(), secret.begin());
  return secret;
}

Result<std::string> write_invite(const Invite& invite) {
  const auto payload = payload_of(invite);
  if (!payload) return fail(payload.error());
  std::string symbols{kVersion, kAlphabet[payload->size() / kAlphabet.size()],
                      kAlphabet[payload->size() % kAlphabet.size()]};
  symbols += to_symbols(*payload);
  return std::string{kMarker} + "-" + symbols + check_of(symbols);
}

Result<Invite> read_invite(std::string_view pasted) {
  if (pasted.size() > kMostPastedBytes) return fail("that is too long to be an invite");
  const std::vector<std::string> candidates = candidates_in(pasted);
  if (candidates.empty()) return fail("that is not an invite, which starts with 'handfast-1'");
  for (const std::string& symbols : candidates) {
    if (symbols.size() < kFewestSymbols || symbols[0] != kVersion || !checks_out(symbols)) continue;
    const std::size_t count = stated_size(symbols) - 1 - kLengthSymbols - kCheckSymbols;
    auto invite = invite_in(from_symbols(symbols.substr(1 + kLengthSymbols, count)));
    if (!invite) return fail("the invite holds something that no invite should");
    return std::move(*invite);
  }
  const auto current =
      std::ranges::find_if(candidates, [](const std::string& each) { return each[0] == kVersion; });
  if (current == candidates.end()) return fail("the invite is from another version of Handfast");
  if (current->size() < kFewestSymbols) return fail("the invite is cut short");
  return fail(what_is_wrong(*current));
}

bool looks_like_invite(std::string_view text) {
  if (text.size() > kMostPastedBytes) return true;
  const std::vector<std::string> candidates = candidates_in(text);
  if (candidates.empty()) return false;
  if (!parse_host_and_port(text)) return true;
  // It could be a host, such as handfast-1.example.org.
  return longest_run(text) >= kFewestSymbols;
}

Result<Invite> read_invite_or_address(std::string_view text) {
  if (looks_like_invite(text)) return read_invite(text);
  // An invite that has lost its start still holds a secret, which no name server should see.
  if (longest_run(text) >= kSuspiciousRun) {
    return fail("that is neither an address nor an invite, which starts with 'handfast-1'");
  }
  return parse_host_and_port(text).map([](const HostAndPort& name) { return Invite{{name}}; });
}

}  // namespace handfast
