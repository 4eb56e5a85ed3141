#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "common/net/invite_addresses.hpp"
#include "common/net/lan.hpp"
#include "common/net/port_forward.hpp"
#include "server/daemon/config/config.hpp"
#include "server/daemon/shared_server.hpp"

namespace handfast {

// How players find a server: its invites, its answers on the LAN, and its port on the router.
class Signpost {
 public:
  Signpost(SharedServer& server, const Config& config, std::string world);

  // The rest are for any thread.
  void reconfigure(const Config& config);
  // With the server's addresses filled in.
  [[nodiscard]] Result<std::string> written(Invite invite);
  // Call it now and then. It prints the server's own invite, at first and whenever that changes.
  void refresh();

 private:
  [[nodiscard]] LanGame described();

  SharedServer& server_;
  Log log_;
  std::mutex mutex_;
  Whereabouts where_;
  bool has_moved_ = true;
  std::string printed_;
  LanGame game_;
  std::unique_ptr<LanBeacon> beacon_;
  PortForward forward_;
  Forwarding forwarding_;
};

}  // namespace handfast
