#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "common/net/endpoint.hpp"
#include "common/net/router.hpp"

namespace handfast {

struct Forwarding {
  enum class Phase : std::uint8_t {
    Off,
    Asking,
    Open,
    Failed,   // forwarding by hand may work
    Useless,  // the router has no public address
  };

  Phase phase = Phase::Off;
  std::optional<Endpoint> outside;  // while it is open
  std::string message;              // for the host to read: what happened, and what to do

  bool operator==(const Forwarding&) const = default;
};

// Has the router forward a UDP port, through UPnP, and keeps the lease renewed. All the waiting is
// done on a thread of its own.
class PortForward {
 public:
  static constexpr int kLeaseSeconds = 3600;
  using Finder = std::function<std::unique_ptr<Router>(IpAddress own)>;

  explicit PortForward(int lease_seconds = kLeaseSeconds, Finder finder = find_router);
  PortForward(const PortForward&) = delete;
  PortForward& operator=(const PortForward&) = delete;
  // Closes the port, and waits up to a second for that. If the router is slower, the lease ends it.
  ~PortForward();

  // Both return at once. For a loopback address, nothing is sent.
  void open(Endpoint listening);
  void close();

  [[nodiscard]] Forwarding status() const;

 private:
  class Errand;

  std::shared_ptr<Errand> errand_;
  std::thread thread_;
};

}  // namespace handfast
