#include "client/app/online_game.hpp"

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

#include "client/app/companion_seat.hpp"
#include "client/predict/online_session.hpp"
#include "common/os/addresses.hpp"
#include "server/background_server.hpp"

namespace handfast::app {
namespace {

constexpr std::size_t kMostAddressesShown = 3;

const char* advice_for(FailureKind kind) {
  switch (kind) {
    case FailureKind::UnknownHost:
      return "Check the spelling, and that this machine is online. An address of four numbers "
             "needs no name server.";
    case FailureKind::Unreachable:
      return "Check the address, and that the host's game is running. From another network, the "
             "host must forward the game's UDP port; or host from this machine instead.";
    case FailureKind::OtherVersion: return "Both of you need the same version of Handfast.";
    case FailureKind::Refused: return "Try again in a moment, or choose another room.";
    default: return "Try again. If it lasts, the host may know why.";
  }
}

class OnlineGame final : public Game {
 public:
  OnlineGame(std::unique_ptr<BackgroundServer> server, std::unique_ptr<OnlineSession> session,
             std::optional<Route> route, std::string invitation)
      : server_{std::move(server)},
        session_{std::move(session)},
        route_{std::move(route)},
        invitation_{std::move(invitation)} {}

  [[nodiscard]] const Session& session() const override { return *session_; }

  [[nodiscard]] std::optional<Seat> seat_of(std::size_t /*player*/) const override {
    if (route_ || !session_->world()) return std::nullopt;
    return session_->seat();
  }
  [[nodiscard]] bool follows(Seat seat) const override { return seat == session_->seat(); }

  void advance(Micros now, input::Controls& controls, bool under_menu) override {
    input::PlayerInput& player = controls.player(0);
    if (!under_menu) companion_.listen(player);
    session_->advance(now, [&](Seat seat, const State& shown) {
      if (seat != session_->seat()) return companion_.decide(*session_->world(), shown, seat);
      if (route_) return follow_route(seat, shown);
      // The room cannot pause, and opening a menu must not drop the partner.
      return under_menu ? player.resting_intent() : player.take_intent();
    });
  }

  [[nodiscard]] Result<> say(std::string_view typed) override { return session_->say(typed); }

  [[nodiscard]] std::optional<ui::CompanionFacts> companion() const override {
    if (!session_->world() || !session_->plays(other(session_->seat()))) return std::nullopt;
    return companion_.facts();
  }

  [[nodiscard]] std::string invitation() const override { return invitation_; }

  [[nodiscard]] const Pilot* pilot(Seat seat) const override {
    return session_->plays(seat) ? pilot_.get() : nullptr;
  }

  [[nodiscard]] std::optional<GameFailure> failure() const override {
    if (misfit_) return GameFailure{*misfit_};
    const SessionStatus status = session_->status();
    if (status.phase != Phase::Failed) return std::nullopt;
    const FailureKind kind = session_->failure_kind();
    return GameFailure{{status.failure}, advice_for(kind), kind == FailureKind::ChangedIdentity};
  }

 private:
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
  CompanionSeat companion_;
};

OnlineOptions session_options(const Options& options, const Content& content) {
  return {.address = options.address,
          .room = options.room,
          .checkpoint = content.start,
          .accept_changed_identity = options.accept_identity,
          .added_lag = options.lag,
          .observer = content.recorder.get(),
          .name = content.player_name,
          .role = options.role};
}

std::string invitation_to(const std::string& places, const std::string& room) {
  return "Your friend joins " + places + (room == kDefaultRoom ? "" : ", in the room " + room);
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
  const std::string invitation = "Your friend joins " + places;
  if (!on_every_address) return invitation;
  return invitation + "\nFrom outside your network, forward UDP port " + std::to_string(port) +
         " to this machine.";
}

}  // namespace

Result<std::unique_ptr<Game>> host_game(const Options& options, const Content& content) {
  ServerOptions hosting{.bind = options.bind,
                        .port = options.port,
                        .saves = content.saves,
                        .world_path = content.world_path,
                        .only_room = options.room,
                        .first_state = content.handed_over};
  OnlineOptions joining = session_options(options, content);
  joining.stands_in = content.handed_over.has_value();
  // Nobody could come back to a port that was picked at random, so then no identity is stored.
  if (options.port != 0 && content.data_folder) {
    hosting.data_dir = *content.data_folder / "host/server";
    joining.data_dir = *content.data_folder / "host/player";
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
  OnlineOptions joining = session_options(options, content);
  joining.data_dir = content.data_folder;
  auto session = OnlineSession::open(std::move(joining));
  if (!session) return fail(session.error());
  return std::make_unique<OnlineGame>(nullptr, std::move(*session), content.route,
                                      invitation_to(options.address, options.room));
}

}  // namespace handfast::app
