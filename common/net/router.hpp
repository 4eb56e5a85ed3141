#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "common/net/endpoint.hpp"

namespace handfast {

// What a router can be asked through UPnP. Every call may block for seconds.
class Router {
 public:
  // The router's own numbers.
  static constexpr int kDone = 0;
  static constexpr int kPortIsTaken = 718;
  static constexpr int kOnlyPermanentLeases = 725;
  // Ours: it agreed to forward, and then did not answer when asked whether it does.
  static constexpr int kUnconfirmed = -1000;

  virtual ~Router() = default;

  // Nothing if it does not answer, and kAnyAddress if it has none that it will tell.
  virtual std::optional<IpAddress> outside_address() = 0;
  // A lease of 0 never ends. Returns kDone, the router's error, or less than 0 for no answer.
  virtual int forward(std::uint16_t outside_port, std::uint16_t own_port, int lease_seconds) = 0;
  virtual void stop_forwarding(std::uint16_t outside_port) = 0;
};

// Asks by multicast, on the network that `own` is on. Null if no router answers.
std::unique_ptr<Router> find_router(IpAddress own);

}  // namespace handfast
