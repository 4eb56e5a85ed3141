#include "common/net/endpoint.hpp"

#include <algorithm>
#include <charconv>

#include "common/net/enet_support.hpp"
#include "common/net/text.hpp"

namespace handfast {

std::string dotted(IpAddress address) {
  const auto part = [&](unsigned shift) { return std::to_string(address >> shift & 0xFFU); };
  return part(24) + "." + part(16) + "." + part(8) + "." + part(0);
}

std::string to_string(Endpoint endpoint) {
  return dotted(endpoint.address) + ":" + std::to_string(endpoint.port);
}

std::string to_string(const HostAndPort& name) {
  return name.host + ":" + std::to_string(name.port);
}

Result<HostAndPort> parse_host_and_port(std::string_view text) {
  const auto refuse = [&](const std::string& why) {
    return fail("'" + printable(text) + "' is not HOST:PORT: " + why);
  };
  if (std::ranges::count(text, ':') > 1) return refuse("it has several colons (IPv4 only)");
  const std::size_t colon = text.find(':');
  HostAndPort name{folded(text.substr(0, colon))};
  if (name.host.empty()) return refuse("the host is missing");
  if (name.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos) {
    return refuse("a host has only letters, digits, dots and dashes");
  }
  if (colon == std::string_view::npos) return name;

  const std::string digits = folded(text.substr(colon + 1));
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, name.port);
  if (parsed.ec != std::errc{} || parsed.ptr != end || name.port == 0) {
    return refuse("the port must be from 1 to 65535");
  }
  return name;
}

std::optional<IpAddress> parse_ip_address(const std::string& text) {
  ENetAddress address{};
  if (enet_address_set_host_ip(&address, text.c_str()) != 0) return std::nullopt;
  return from_enet(address).address;
}

Result<IpAddress> look_up(const std::string& host) {
  if (const auto address = parse_ip_address(host)) return *address;
  start_enet();
  ENetAddress address{};
  if (enet_address_set_host(&address, host.c_str()) != 0) {
    return fail("cannot find an IPv4 address for '" + printable(host) + "'");
  }
  return from_enet(address).address;
}

}  // namespace handfast
