#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace handfast::os {

// One IPv4 address of this machine. Addresses have their first number in the top byte.
struct Interface {
  std::string name;
  std::uint32_t address = 0;
  std::uint32_t mask = 0;
  bool can_broadcast = false;  // most tunnels cannot
};

// Those that are up and connected, loopback aside.
[[nodiscard]] std::vector<Interface> interfaces();

}  // namespace handfast::os
