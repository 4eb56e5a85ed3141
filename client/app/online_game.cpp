#include "client/app/online_game.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "client/app/companion_seat.hpp"
#include "client/app/hosted_secret.hpp"
#include "client/predict/online_session.hpp"
#include "common/sim/step.hpp"
#include "server/background_server.hpp"

namespace handfast::app {
namespace {

const char* advice_for(FailureKind kind) {
  switch (kind) {
    case FailureKind::UnknownHost:
      return "Check the spelling, and that this machine is online. An address of four numbers "
             "needs no name server.";
    case FailureKind::Unreachable:
      return "Check that the host's game is running. From another network, the host must open the "
             "game's UDP port, which their invite page explains; or host from this machine "
             "instead.";
    case FailureKind::WrongServer:
      return "The host's address or installation may have changed. Ask them for a new invite.";
    case FailureKind::WrongSecret:
      return "Ask the host for an invite to the game that they are in now.";
    case FailureKind::Banned: return "Only the server's owner can lift a ban.";
    case FailureKind::OtherVersion: return "Both of you need the same version of Handfast.";
    case FailureKind::Refused: return "Try again in a moment, or choose another room.";
    default: return "Try again. If it lasts, the host may know why.";
  }
}

class OnlineGame final : public Game {
 public:
  OnlineGame(std::unique_ptr<BackgroundServer> server, std::unique_ptr<OnlineSession> session,
             std::optional<Route> route, std::optional<Endpoint> where)
      : server_{std::move(server)},
        session_{std::move(session)},
        route_{std::move(route)},
        listening_{where} {}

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
      return unless_in_finale(*session_->world(), shown,
                              under_menu ? player.resting_intent() : player.take_intent());
    });
  }

  [[nodiscard]] Result<> say(std::string_view typed) override { return session_->say(typed); }

  [[nodiscard]] std::optional<ui::CompanionFacts> companion() const override {
    if (!session_->world() || !session_->plays(other(session_->seat()))) return std::nullopt;
    return companion_.facts();
  }

  [[nodiscard]] OnlineSession* online() const override { return session_.get(); }
  [[nodiscard]] std::optional<Endpoint> listening() const override { return listening_; }

  [[nodiscard]] const Pilot* pilot(Seat seat) const override {
    return session_->plays(seat) ? pilot_.get() : nullptr;
  }

  [[nodiscard]] std::optional<GameFailure> failure() const override {
    if (misfit_) return GameFailure{*misfit_};
    const SessionStatus status = session_->status();
    if (status.phase != Phase::Failed) return std::nullopt;
    const FailureKind kind = session_->failure_kind();
    return GameFailure{{status.failure}, advice_for(kind), kind};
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
  std::optional<Endpoint> listening_;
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

Result<RoomSecret> secret_for(const Options& options, const Content& content) {
  if (options.port == 0 || !content.data_folder) return random_room_secret();
  return hosted_secret(*content.data_folder, content.world->name(), options.room);
}

}  // namespace

Result<std::unique_ptr<Game>> host_game(const Options& options, const Content& content) {
  ServerOptions hosting{.bind = options.bind,
                        .port = options.port,
                        .saves = content.saves,
                        .world_path = content.world_path,
                        .only_room = options.room,
                        .first_state = content.handed_over,
                        .accepts_offered_saves = true};
  Invite own{.room = options.room};
  if (options.is_private) {
    const auto secret = secret_for(options, content);
    if (!secret) return fail(secret.error());
    hosting.only_room_secret = own.secret = *secret;
  }
  OnlineOptions joining = session_options(options, content);
  joining.stands_in = content.handed_over.has_value();
  if (options.start_is_earned && !content.start.empty()) {
    hosting.first_state =
        initial_state(*content.world, content.world->find_object(content.start)->id);
    joining.checkpoint.clear();
  }
  // Nobody could come back to a port that was picked at random, so then no identity is stored.
  if (options.port != 0 && content.data_folder) {
    hosting.data_dir = *content.data_folder / "host/server";
    hosting.opens_saves = false;  // a game that the player's own store does not keep is not kept
    joining.data_dir = *content.data_folder / "host/player";
  }
  auto server = BackgroundServer::start(content.world, std::move(hosting));
  if (!server) return fail(server.error());

  const auto bound = look_up(options.bind);
  if (!bound) return fail(bound.error());
  const Endpoint listening{*bound, (*server)->port()};
  own.addresses = {{dotted(*bound == kAnyAddress ? kLoopback : *bound), listening.port}};
  own.fingerprint = (*server)->identity_fingerprint();
  joining.invite = own;
  auto session = OnlineSession::open(std::move(joining));
  if (!session) return fail(session.error());

  std::cerr << "Your fingerprint is " << own.fingerprint << '\n';
  std::cout << "listening on " << to_string(listening) << std::endl;
  return std::make_unique<OnlineGame>(std::move(*server), std::move(*session), content.route,
                                      listening);
}

Result<std::unique_ptr<Game>> join_game(const Options& options, const Content& content) {
  OnlineOptions joining = session_options(options, content);
  joining.data_dir = content.data_folder;
  joining.seek = options.browses ? Seek::Directory : Seek::Room;
  joining.password = options.password;
  joining.saves = content.saves;
  auto session = OnlineSession::open(std::move(joining));
  if (!session) return fail(session.error());
  return std::make_unique<OnlineGame>(nullptr, std::move(*session), content.route, std::nullopt);
}

}  // namespace handfast::app
