#pragma once

#include <enet/enet.h>

#include "common/net/endpoint.hpp"

// For the few files that call ENet.

namespace handfast {

// Safe to call again, from any thread.
inline void start_enet() { [[maybe_unused]] static const int status = enet_initialize(); }

inline ENetAddress to_enet(Endpoint endpoint) {
  return {ENET_HOST_TO_NET_32(endpoint.address), endpoint.port};
}

inline Endpoint from_enet(const ENetAddress& address) {
  return {ENET_NET_TO_HOST_32(address.host), address.port};
}

}  // namespace handfast
