#include "common/net/invite_addresses.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "common/net/invite.hpp"

namespace handfast {
namespace {

struct Block {
  IpAddress first;
  unsigned prefix_bits;
  Scope scope;
};

constexpr std::array kBlocks{
    Block{0x00000000, 8, Scope::Nowhere},  Block{0x0A000000, 8, Scope::Private},
    Block{0x64400000, 10, Scope::Carrier}, Block{0x7F000000, 8, Scope::Loopback},
    Block{0xA9FE0000, 16, Scope::Link},    Block{0xAC100000, 12, Scope::Private},
    Block{0xC0000000, 29, Scope::Carrier},  // IPv4 carried over a provider's IPv6
    Block{0xC0A80000, 16, Scope::Private}, Block{0xE0000000, 3, Scope::Nowhere},
};

// Bridges to this machine's own containers and guests. A developer may have dozens.
bool is_for_guests(const os::Interface& each) {
  constexpr std::array<std::string_view, 5> kNames{"docker", "br-", "virbr", "lxcbr", "vmnet"};
  return std::ranges::any_of(kNames, [&](auto name) { return each.name.starts_with(name); });
}

// Those likeliest to be of use come first.
std::vector<IpAddress> usable(std::vector<os::Interface> interfaces) {
  std::ranges::sort(interfaces, {}, [](const os::Interface& each) {
    return std::pair{is_for_guests(each) || scope_of(each.address) == Scope::Link, each.address};
  });
  std::vector<IpAddress> addresses;
  for (const os::Interface& each : interfaces) {
    if (scope_of(each.address) > Scope::Loopback) addresses.push_back(each.address);
  }
  if (addresses.empty()) addresses.push_back(kLoopback);
  return addresses;
}

}  // namespace

Scope scope_of(IpAddress address) {
  for (const Block& block : kBlocks) {
    if ((address ^ block.first) >> (32 - block.prefix_bits) == 0) return block.scope;
  }
  return Scope::Public;
}

Result<std::vector<HostAndPort>> parse_public_addresses(std::string_view text) {
  std::vector<HostAndPort> names;
  for (std::size_t from = 0; from <= text.size();) {
    const std::string_view part = text.substr(from, text.find(',', from) - from);
    auto name = parse_host_and_port(part);
    if (!name) return fail(name.error());
    if (part.find(':') == std::string_view::npos) name->port = 0;
    names.push_back(*name);
    from += part.size() + 1;
  }
  Invite trial{names};
  for (HostAndPort& name : trial.addresses) name.port = kDefaultPort;
  if (const auto fits = write_invite(trial); !fits) return fail(fits.error());
  return names;
}

std::vector<HostAndPort> invite_addresses(const Whereabouts& where,
                                          const std::vector<os::Interface>& interfaces) {
  std::vector<HostAndPort> chosen;
  const auto add = [&](const std::string& host, std::uint16_t port) {
    const HostAndPort name{host, port == 0 ? where.listening.port : port};
    const bool is_new = std::ranges::none_of(chosen, [&](const HostAndPort& other) {
      return other.host == name.host && other.port == name.port;
    });
    if (is_new && chosen.size() < kMostInviteAddresses) chosen.push_back(name);
  };
  for (const HostAndPort& name : where.public_addresses) add(name.host, name.port);
  if (!chosen.empty()) return chosen;

  if (where.router) add(dotted(where.router->address), where.router->port);
  const bool listens_on_all = where.listening.address == kAnyAddress;
  for (const IpAddress own :
       listens_on_all ? usable(interfaces) : std::vector{where.listening.address}) {
    add(dotted(own), 0);
  }
  return chosen;
}

}  // namespace handfast
