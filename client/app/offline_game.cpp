#include "client/app/offline_game.hpp"

#include <array>
#include <utility>

#include "client/app/companion_seat.hpp"
#include "client/input/solo.hpp"
#include "client/predict/offline_session.hpp"

namespace handfast::app {
namespace {

// A flight ends in a catch or a grab at a ledge, so it needs steering more than the thrower does.
bool has_just_launched_partner(const State& state, Seat seat) {
  const Runner& partner = state.runners[other(seat)];
  return partner.motion == Motion::Flying && partner.motion_since == state.tick &&
         state.runners[seat].motion != Motion::Flying;
}

// Its clock stands still while a menu is open.
class OfflineGame : public Game {
 public:
  explicit OfflineGame(std::unique_ptr<OfflineSession> opened) : session_{std::move(opened)} {}

  [[nodiscard]] const Session& session() const final { return *session_; }

  void advance(Micros now, input::Controls& controls, bool under_menu) final {
    if (!under_menu) {
      clock_ += now - advanced_at_.value_or(now);
      prepare(controls, *session_);
    }
    advanced_at_ = now;
    session_->advance(clock_,
                      [&](Seat seat, const State& shown) { return decide(seat, shown, controls); });
  }

 private:
  virtual void prepare(input::Controls& /*controls*/, OfflineSession& /*offline*/) {}
  virtual Intent decide(Seat seat, const State& shown, input::Controls& controls) = 0;

  std::unique_ptr<OfflineSession> session_;
  std::optional<Micros> advanced_at_;
  Micros clock_ = 0;
};

class CouchGame final : public OfflineGame {
 public:
  using OfflineGame::OfflineGame;

  [[nodiscard]] std::size_t players() const override { return kSeats; }
  [[nodiscard]] std::optional<Seat> seat_of(std::size_t player) const override { return player; }

 private:
  Intent decide(Seat seat, const State& shown, input::Controls& controls) override {
    return unless_in_finale(*session().world(), shown, controls.player(seat).take_intent());
  }
};

class RouteGame final : public OfflineGame {
 public:
  RouteGame(std::unique_ptr<OfflineSession> opened, const Route& route)
      : OfflineGame{std::move(opened)} {
    for (auto& each : pilots_) each = make_route_pilot(route, kRouteSeed);
  }

  [[nodiscard]] const Pilot* pilot(Seat seat) const override { return pilots_[seat].get(); }

 private:
  Intent decide(Seat seat, const State& shown, input::Controls& /*controls*/) override {
    return pilots_[seat]->decide(*session().world(), shown, seat);
  }

  std::array<std::unique_ptr<Pilot>, kSeats> pilots_;
};

class SoloGame final : public OfflineGame {
 public:
  SoloGame(std::unique_ptr<OfflineSession> opened, std::optional<Role> role)
      : OfflineGame{std::move(opened)} {
    if (role && session().current().seat_of(*role) != solo_.steered()) solo_.swap();
  }

  [[nodiscard]] std::optional<Seat> seat_of(std::size_t /*player*/) const override {
    return solo_.steered();
  }
  [[nodiscard]] bool follows(Seat seat) const override { return seat == solo_.steered(); }

  [[nodiscard]] std::optional<ui::CompanionFacts> companion() const override {
    ui::CompanionFacts facts = companion_.facts();
    facts.can_swap = true;
    return facts;
  }

 private:
  void prepare(input::Controls& controls, OfflineSession& offline) override {
    if (std::exchange(swap_due_, false)) {
      solo_.swap();
      // Whoever is left on a plate or a ledge was put there on purpose.
      companion_.ask(solo_.stance().held != 0 ? Order::HoldOn : Order::Stay);
    }
    companion_.listen(controls.player(0));
    offline.set_presence(solo_.steered(), Presence::Here);
    offline.set_presence(other(solo_.steered()), Presence::Away);
  }

  Intent decide(Seat seat, const State& shown, input::Controls& controls) override {
    if (seat != solo_.steered()) return companion_.decide(*session().world(), shown, seat);
    input::PlayerInput& player = controls.player(0);
    // The swap waits for this tick, so that a grip taken in the same instant is kept.
    if (player.take_tap(input::Control::Swap) || has_just_launched_partner(shown, seat)) {
      swap_due_ = true;
    }
    return unless_in_finale(*session().world(), shown, solo_.steer(player.take_intent()));
  }

  input::Solo solo_;
  CompanionSeat companion_;
  bool swap_due_ = false;
};

class BackdropGame final : public Game {
 public:
  explicit BackdropGame(const std::shared_ptr<const World>& world)
      : session_{world, world->start()} {}

  [[nodiscard]] const Session& session() const override { return session_; }

  void advance(Micros now, input::Controls& /*controls*/, bool /*under_menu*/) override {
    session_.advance(now, [](Seat, const State&) { return Intent{.held = bit(Button::Hand)}; });
  }

 private:
  OfflineSession session_;
};

Result<std::unique_ptr<OfflineSession>> open_session(const Options& options,
                                                     const Content& content) {
  return OfflineSession::open(content.world, {.saves = content.saves,
                                              .room = options.room,
                                              .checkpoint = content.start,
                                              .first_state = content.handed_over,
                                              .observer = content.recorder.get()});
}

}  // namespace

Result<std::unique_ptr<Game>> local_game(const Options& options, const Content& content) {
  auto session = open_session(options, content);
  if (!session) return fail(session.error());
  if (content.route) return std::make_unique<RouteGame>(std::move(*session), *content.route);
  return std::make_unique<CouchGame>(std::move(*session));
}

Result<std::unique_ptr<Game>> solo_game(const Options& options, const Content& content) {
  auto session = open_session(options, content);
  if (!session) return fail(session.error());
  return std::make_unique<SoloGame>(std::move(*session), options.role);
}

std::unique_ptr<Game> backdrop_game(const std::shared_ptr<const World>& world) {
  return std::make_unique<BackdropGame>(world);
}

}  // namespace handfast::app
