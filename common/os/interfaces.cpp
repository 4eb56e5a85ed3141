#include "common/os/interfaces.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <cstring>

namespace handfast::os {
namespace {

std::uint32_t number_in(const sockaddr* any) {
  sockaddr_in address{};
  if (any != nullptr) std::memcpy(&address, any, sizeof address);
  return ntohl(address.sin_addr.s_addr);
}

}  // namespace

std::vector<Interface> interfaces() {
  std::vector<Interface> found;
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return found;
  for (const ifaddrs* each = list; each != nullptr; each = each->ifa_next) {
    const auto has = [&](unsigned flag) { return (each->ifa_flags & flag) != 0; };
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    if (!has(IFF_UP) || !has(IFF_RUNNING) || has(IFF_LOOPBACK)) continue;
    found.push_back({each->ifa_name, number_in(each->ifa_addr), number_in(each->ifa_netmask),
                     has(IFF_BROADCAST)});
  }
  freeifaddrs(list);
  return found;
}

}  // namespace handfast::os
