#pragma once

#include <string>
#include <vector>

namespace handfast::os {

// This machine's IPv4 addresses on the networks that it is connected to, loopback aside.
[[nodiscard]] std::vector<std::string> own_addresses();

}  // namespace handfast::os
