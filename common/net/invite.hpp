#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"
#include "common/net/endpoint.hpp"

// One short text that leads a friend to a room. docs/invites.md has its format.

namespace handfast {

constexpr std::size_t kMostInviteAddresses = 8;
// An invite may be pasted with the whole message that it came in.
constexpr std::size_t kMostPastedBytes = 4096;

using RoomSecret = std::array<std::uint8_t, 12>;
RoomSecret random_room_secret();

struct Invite {
  std::vector<HostAndPort> addresses;  // of one server, to be tried together
  std::string room;                    // empty if it leads only to the server
  std::optional<RoomSecret> secret;
  std::string fingerprint;  // fingerprint() of the server's identity, or empty if it is unknown
};

// Refuses one with no address, or over a limit.
[[nodiscard]] Result<std::string> write_invite(const Invite& invite);

// Ignores case, blanks, quotes and the words around it. No error repeats the text.
[[nodiscard]] Result<Invite> read_invite(std::string_view pasted);

// Whether the text is meant as an invite, sound or not, rather than as an address.
bool looks_like_invite(std::string_view text);

// What --join takes: an invite, or "HOST[:PORT]", which gives one address and nothing else.
[[nodiscard]] Result<Invite> read_invite_or_address(std::string_view text);

}  // namespace handfast
