#include "client/app/signpost.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "common/net/invite_addresses.hpp"

namespace handfast::app {
namespace {

constexpr Micros kRefreshEvery = kMicrosPerSecond / 4;

std::string listed(const std::vector<HostAndPort>& addresses) {
  std::string text;
  for (const HostAndPort& each : addresses) text += (text.empty() ? "" : ", ") + to_string(each);
  return text;
}

bool leads_outside(const HostAndPort& name) {
  const auto address = parse_ip_address(name.host);
  return !address || scope_of(*address) == Scope::Public;
}

std::string advice_on(const std::vector<HostAndPort>& addresses, Endpoint listening) {
  const std::string port = "UDP port " + std::to_string(listening.port);
  if (std::ranges::any_of(addresses, leads_outside)) {
    return "It leads to " + listed(addresses) + ". A router must pass " + port +
           " to this machine.";
  }
  if (scope_of(listening.address) == Scope::Loopback) return "It works only on this machine.";
  return "It works on your own network or VPN. For the internet, open the port below, or forward " +
         port + " and give your public address.";
}

}  // namespace

void Signpost::follow(const Game& game, const Publicity& publicity, Micros now) {
  if (game.online() == nullptr || now < refresh_at_) return;
  std::optional<Invite> room = game.online()->invite();
  if (!room) return;
  refresh_at_ = now + kRefreshEvery;

  if (const std::optional<Endpoint> listening = game.listening()) {
    keep_port(publicity.opens_port ? listening : std::nullopt);
    keep_listing(game, *room, publicity);
    room->addresses =
        invite_addresses({*listening, publicity.public_addresses, forwarding_.outside});
    advice_ = publicity.opens_port ? forwarding_.message : advice_on(room->addresses, *listening);
  }
  const Result<std::string> written = write_invite(*room);
  if (!written) advice_ = "There is no invite: " + written.error().message + ".";
  invite_ = written.value_or("");
}

void Signpost::take_down() {
  keep_port(std::nullopt);
  beacon_.reset();
  invite_.clear();
  advice_.clear();
  refresh_at_ = 0;
}

std::vector<std::string> Signpost::take_news() { return std::exchange(news_, {}); }

void Signpost::keep_port(std::optional<Endpoint> wanted) {
  if (std::exchange(forwarded_, wanted) != wanted) {
    if (wanted) {
      port_.open(*wanted);
    } else {
      port_.close();
    }
  }
  const Forwarding before = std::exchange(forwarding_, port_.status());
  if (forwarding_ != before && forwarding_.phase > Forwarding::Phase::Asking) {
    news_.push_back(forwarding_.message);
  }
}

void Signpost::keep_listing(const Game& game, const Invite& room, const Publicity& publicity) {
  if (!publicity.is_on_lan) return beacon_.reset();
  const auto players =
      std::ranges::count(game.session().current().runners, Presence::Here, &Runner::presence);
  const LanGame listing{.name = publicity.host_name.empty() ? "A game" : publicity.host_name,
                        .world = game.session().world()->name(),
                        .fingerprint = room.fingerprint,
                        .listening = *game.listening(),
                        .players = static_cast<std::uint16_t>(players),
                        .seats = kSeats,
                        .needs_invite = room.secret.has_value()};
  if (beacon_) return beacon_->describe(listing);
  auto started = LanBeacon::start(listing);
  if (!started) news_.push_back(started.error().message);
  // A silent one in its place, so that the failure is told once.
  beacon_ = started ? std::move(*started) : std::make_unique<LanBeacon>(listing, nullptr);
}

}  // namespace handfast::app
