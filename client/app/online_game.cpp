#include "client/app/online_game.hpp"

#include <iostream>

#include "client/predict/online_session.hpp"
#include "common/os/addresses.hpp"
#include "common/os/folders.hpp"
#include "server/background_server.hpp"

namespace handfast::app {
namespace {

constexpr std::size_t kMostAddressesShown = 3;
constexpr std::size_t kMostHostedRooms = 4;  // this is somebody's desktop, not a public server

class OnlineGame final : public Game {
 public:
  OnlineGame(std::unique_ptr<BackgroundServer> server, std::unique_ptr<OnlineSession> session,
             std::optional<Route> route, std::string invitation)
      : server_{std::move(server)},
        session_{std::move(session)},
        route_{std::move(route)},
        invitation_{std::move(invitation)} {}

  [[nodiscard]] const Session& session() const override { return *session_; }

  void advance(Micros now, input::Controls* controls) override {
    session_->advance(now,
                      [&](Seat seat, const State& shown) { return decide(seat, shown, controls); });
  }

  [[nodiscard]] ui::HudFacts hud_facts(const input::Controls& controls) const override {
    ui::HudFacts facts{.invitation = invitation_};
    if (session_->world()) facts.labels[session_->seat()] = controls.labels(0);
    return facts;
  }

  [[nodiscard]] const Pilot* pilot(Seat seat) const override {
    return session_->plays(seat) ? pilot_.get() : nullptr;
  }

  [[nodiscard]] std::optional<GameFailure> failure() const override {
    if (misfit_) return GameFailure{*misfit_};
    const SessionStatus status = session_->status();
    if (status.phase != Phase::Failed) return std::nullopt;
    return GameFailure{{status.failure}, session_->failure_kind() == FailureKind::ChangedIdentity};
  }

 private:
  Intent decide(Seat seat, const State& shown, input::Controls* controls) {
    if (route_) return follow_route(seat, shown);
    // The room cannot pause, and opening a menu must not drop the partner.
    if (controls == nullptr) return {.held = resting_input({.held = last_held_}).held};
    const Intent intent = controls->player(0).take_intent();
    last_held_ = intent.held;
    return intent;
  }

  Intent follow_route(Seat seat, const State& shown) {
    const auto world = session_->world();
    if (!pilot_) {
      if (const auto fits = check_route(*route_, *world); !fits) {
        misfit_ = fits.error();
        return {};
      }
      pilot_ = make_route_pilot(*route_, kRouteSeed);
    }
    return pilot_->decide(*world, shown, seat);
  }

  std::unique_ptr<BackgroundServer> server_;  // first, so that the session leaves before it stops
  std::unique_ptr<OnlineSession> session_;
  std::optional<Route> route_;
  std::unique_ptr<Pilot> pilot_;
  std::optional<Error> misfit_;  // between the route and the server's world
  std::string invitation_;
  Buttons last_held_ = 0;
};

OnlineOptions session_options(const Options& options, const Content& content) {
  return {.address = options.address,
          .room = options.room,
          .checkpoint = content.start,
          .accept_changed_identity = options.accept_identity,
          .added_lag = options.lag,
          .observer = content.recorder.get()};
}

std::string invitation_to(const std::string& places, const std::string& room) {
  return "Your friend joins " + places + (room == kDefaultRoom ? "" : " with --room " + room);
}

std::string host_invitation(const Options& options, std::uint16_t port, bool on_every_address) {
  std::vector<std::string> hosts =
      on_every_address ? os::own_addresses() : std::vector{options.bind};
  if (hosts.empty()) hosts.emplace_back("127.0.0.1");
  hosts.resize(std::min(hosts.size(), kMostAddressesShown));
  std::string places;
  for (const std::string& host : hosts) {
    places += (places.empty() ? "" : " or ") + to_string(HostAndPort{host, port});
  }
  const std::string invitation = invitation_to(places, options.room);
  if (!on_every_address) return invitation;
  return invitation + "\nFrom outside your network, forward UDP port " + std::to_string(port) +
         " to this machine.";
}

}  // namespace

Result<std::unique_ptr<Game>> host_game(const Options& options, const Content& content) {
  ServerOptions hosting{.bind = options.bind, .port = options.port, .max_rooms = kMostHostedRooms};
  OnlineOptions joining = session_options(options, content);
  // Nobody could come back to a port that was picked at random, so then nothing is stored.
  if (options.port != 0) {
    const auto data = os::data_folder();
    if (!data) return fail(data.error());
    hosting.data_dir = *data / "host/server";
    joining.data_dir = *data / "host/player";
  }
  auto server = BackgroundServer::start(content.world, std::move(hosting));
  if (!server) return fail(server.error());

  const std::uint16_t port = (*server)->port();
  const bool on_every_address = parse_ip_address(options.bind) == kAnyAddress;
  joining.address = to_string(HostAndPort{on_every_address ? "127.0.0.1" : options.bind, port});
  joining.accept_changed_identity = true;  // it is our own
  auto session = OnlineSession::open(std::move(joining));
  if (!session) return fail(session.error());

  const std::string identity = "Your fingerprint is " + (*server)->identity_fingerprint();
  std::cerr << identity << '\n';
  std::cout << "listening on " << options.bind << ':' << port << std::endl;
  return std::make_unique<OnlineGame>(
      std::move(*server), std::move(*session), content.route,
      host_invitation(options, port, on_every_address) + "\n" + identity);
}

Result<std::unique_ptr<Game>> join_game(const Options& options, const Content& content) {
  const auto data = os::data_folder();
  if (!data) return fail(data.error());
  OnlineOptions joining = session_options(options, content);
  joining.data_dir = *data;
  auto session = OnlineSession::open(std::move(joining));
  if (!session) return fail(session.error());
  return std::make_unique<OnlineGame>(nullptr, std::move(*session), content.route,
                                      invitation_to(options.address, options.room));
}

}  // namespace handfast::app
