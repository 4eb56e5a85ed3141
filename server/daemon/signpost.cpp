#include "server/daemon/signpost.hpp"

#include <iostream>
#include <utility>

namespace handfast {

Signpost::Signpost(SharedServer& server, const Config& config, std::string world)
    : server_{server}, log_{config.server.log}, forward_{config.upnp_lease} {
  game_.world = std::move(world);
  server_.with([this](const Server& running) {
    game_.fingerprint = fingerprint(running.identity());
    game_.listening = where_.listening = running.host().endpoint();
  });
  reconfigure(config);
  if (config.uses_upnp) forward_.open(where_.listening);
  if (!config.answers_lan) return;
  auto beacon = LanBeacon::start(described());
  if (beacon) {
    beacon_ = std::move(*beacon);
  } else {
    log_.warn("not answering on the LAN: " + beacon.error().message);
  }
}

void Signpost::reconfigure(const Config& config) {
  const std::scoped_lock lock{mutex_};
  game_.name = config.server.name;
  game_.seats = static_cast<std::uint16_t>(config.server.max_rooms * kSeats);
  game_.needs_password = !config.server.password.empty();
  // The setting is either empty or has been checked.
  where_.public_addresses =
      parse_public_addresses(config.public_address).value_or(std::vector<HostAndPort>{});
  has_moved_ = true;
}

Result<std::string> Signpost::written(Invite invite) {
  const std::scoped_lock lock{mutex_};
  invite.addresses = invite_addresses(where_);
  return write_invite(invite);
}

void Signpost::refresh() {
  if (beacon_) beacon_->describe(described());
  const std::scoped_lock lock{mutex_};
  if (const Forwarding status = forward_.status(); status != forwarding_) {
    forwarding_ = status;
    where_.router = status.outside;
    has_moved_ = true;
    if (status.phase > Forwarding::Phase::Open) {
      log_.warn(status.message);
    } else if (!status.message.empty()) {
      log_.info(status.message);
    }
  }
  if (!std::exchange(has_moved_, false)) return;
  const auto invite =
      write_invite({.addresses = invite_addresses(where_), .fingerprint = game_.fingerprint});
  if (!invite) {
    log_.warn("cannot make an invite: " + invite.error().message);
  } else if (std::exchange(printed_, *invite) != *invite) {
    std::cout << "invite: " + *invite + "\n" << std::flush;
  }
}

LanGame Signpost::described() {
  const auto players = server_.with([](const Server& running) { return running.load().players; });
  const std::scoped_lock lock{mutex_};
  game_.players = static_cast<std::uint16_t>(players);
  return game_;
}

}  // namespace handfast
