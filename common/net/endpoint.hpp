#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace handfast {

constexpr std::uint16_t kDefaultPort = 27614;

// An IPv4 address, with its first number in the top byte.
using IpAddress = std::uint32_t;
constexpr IpAddress kAnyAddress = 0;
constexpr IpAddress kLoopback = 0x7F000001;

struct Endpoint {
  IpAddress address = kAnyAddress;
  std::uint16_t port = 0;

  auto operator<=>(const Endpoint&) const = default;
};

// A server as a person names it.
struct HostAndPort {
  std::string host;  // in lower case
  std::uint16_t port = kDefaultPort;
};

std::string dotted(IpAddress address);
std::string to_string(Endpoint endpoint);
std::string to_string(const HostAndPort& name);

// "HOST" or "HOST:PORT".
[[nodiscard]] Result<HostAndPort> parse_host_and_port(std::string_view text);

std::optional<IpAddress> parse_ip_address(const std::string& text);

// Blocks while it asks the name servers.
[[nodiscard]] Result<IpAddress> look_up(const std::string& host);
using Resolver = std::function<Result<IpAddress>(const std::string& host)>;

}  // namespace handfast
