#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/app/game.hpp"
#include "common/net/lan.hpp"
#include "common/net/port_forward.hpp"

namespace handfast::app {

// What the player has chosen, on the command line or else in the settings.
struct Publicity {
  bool opens_port = false;
  bool is_on_lan = true;
  std::vector<HostAndPort> public_addresses;
  std::string host_name;
};

// All that leads a friend to the game: its invite, its listing on the LAN and its port on the
// router. It outlasts games, so that leaving one never waits for the router.
class Signpost {
 public:
  // Call it once a frame, with a game that has a world.
  void follow(const Game& game, const Publicity& publicity, Micros now);
  // For a game that has ended.
  void take_down();

  // Empty while there is no room to invite anyone to.
  [[nodiscard]] const std::string& invite() const { return invite_; }
  // Who can reach the game, and what the host can do about the rest.
  [[nodiscard]] const std::string& advice() const { return advice_; }
  [[nodiscard]] const Forwarding& forwarding() const { return forwarding_; }
  // What has changed that the player should hear of.
  [[nodiscard]] std::vector<std::string> take_news();

 private:
  void keep_port(std::optional<Endpoint> wanted);
  void keep_listing(const Game& game, const Invite& room, const Publicity& publicity);

  PortForward port_;
  std::optional<Endpoint> forwarded_;
  Forwarding forwarding_;
  std::unique_ptr<LanBeacon> beacon_;
  Micros refresh_at_ = 0;
  std::string invite_;
  std::string advice_;
  std::vector<std::string> news_;
};

}  // namespace handfast::app
