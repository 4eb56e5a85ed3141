#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"
#include "common/net/endpoint.hpp"
#include "common/os/interfaces.hpp"

// Which addresses an invite should hold.

namespace handfast {

// How far away a friend may be and still reach an address.
enum class Scope : std::uint8_t {
  Nowhere,  // unassigned, multicast or reserved
  Loopback,
  Link,     // 169.254/16, taken when no router gives one out
  Private,  // a home, an office or a VPN
  Carrier,  // 100.64/10, shared by a provider's customers, and used by some VPNs
  Public,
};
Scope scope_of(IpAddress address);

// What --public-address takes: "HOST[:PORT]", or several with commas between. Port 0 in the result
// stands for the one that the server listens on.
[[nodiscard]] Result<std::vector<HostAndPort>> parse_public_addresses(std::string_view text);

struct Whereabouts {
  Endpoint listening;
  std::vector<HostAndPort> public_addresses;  // if there are any, they replace all the rest
  std::optional<Endpoint> router;             // its outside, once it forwards the port
};

// From 1 to kMostInviteAddresses, in an order that does not change from one day to the next.
std::vector<HostAndPort> invite_addresses(
    const Whereabouts& where, const std::vector<os::Interface>& interfaces = os::interfaces());

}  // namespace handfast
