#include "client/app/offline_game.hpp"

#include <utility>

#include "client/input/solo.hpp"
#include "client/predict/offline_session.hpp"

namespace handfast::app {
namespace {

EntityId start_of(const Content& content) {
  const Object* chosen = content.world->find_object(content.start);
  return chosen != nullptr ? chosen->id : content.world->start();
}

// A flight ends in a catch or a grab at a ledge, so it needs steering more than the thrower does.
bool has_just_launched_partner(const State& state, Seat seat) {
  const Runner& partner = state.runners[other(seat)];
  return partner.motion == Motion::Flying && partner.motion_since == state.tick &&
         state.runners[seat].motion != Motion::Flying;
}

// Its clock stands still while a menu is open.
class OfflineGame : public Game {
 public:
  explicit OfflineGame(const Content& content)
      : session_{content.world, start_of(content), content.recorder.get()} {}

  [[nodiscard]] const Session& session() const final { return session_; }
  [[nodiscard]] const Pilot* pilot(Seat /*seat*/) const override { return nullptr; }

  void advance(Micros now, input::Controls* controls) final {
    if (controls != nullptr) {
      clock_ += now - advanced_at_.value_or(now);
      prepare(*controls, session_);
    }
    advanced_at_ = now;
    session_.advance(clock_, [&](Seat seat, const State& shown) {
      return decide(seat, shown, *controls);  // no tick is due without them
    });
  }

 private:
  virtual void prepare(input::Controls& /*controls*/, OfflineSession& /*session*/) {}
  virtual Intent decide(Seat seat, const State& shown, input::Controls& controls) = 0;

  OfflineSession session_;
  std::optional<Micros> advanced_at_;
  Micros clock_ = 0;
};

class LocalGame final : public OfflineGame {
 public:
  explicit LocalGame(const Content& content) : OfflineGame{content} {
    if (!content.route) return;
    for (auto& pilot : pilots_) pilot = make_route_pilot(*content.route, kRouteSeed);
  }

  [[nodiscard]] std::size_t players() const override { return kSeats; }
  [[nodiscard]] const Pilot* pilot(Seat seat) const override { return pilots_[seat].get(); }

  [[nodiscard]] ui::HudFacts hud_facts(const input::Controls& controls) const override {
    return {.labels = {controls.labels(0), controls.labels(1)}};
  }

 private:
  Intent decide(Seat seat, const State& shown, input::Controls& controls) override {
    if (pilots_[seat]) return pilots_[seat]->decide(*session().world(), shown, seat);
    return controls.player(seat).take_intent();
  }

  std::array<std::unique_ptr<Pilot>, kSeats> pilots_;
};

class SoloGame final : public OfflineGame {
 public:
  using OfflineGame::OfflineGame;

  [[nodiscard]] bool follows(Seat seat) const override { return seat == solo_.steered(); }

  [[nodiscard]] ui::HudFacts hud_facts(const input::Controls& controls) const override {
    ui::HudFacts facts{.can_swap = true};
    facts.labels[solo_.steered()] = controls.labels(0);
    return facts;
  }

 private:
  void prepare(input::Controls& /*controls*/, OfflineSession& session) override {
    if (std::exchange(swap_due_, false)) solo_.swap();
    session.set_presence(solo_.steered(), Presence::Here);
    session.set_presence(other(solo_.steered()), Presence::Away);
  }

  Intent decide(Seat seat, const State& shown, input::Controls& controls) override {
    if (seat != solo_.steered()) return solo_.stance();
    // The swap waits for this tick, so that a grip taken in the same instant is kept.
    if (controls.player(0).take_swap() || has_just_launched_partner(shown, seat)) swap_due_ = true;
    return solo_.steer(controls.player(0).take_intent());
  }

  input::Solo solo_;
  bool swap_due_ = false;
};

class BackdropGame final : public Game {
 public:
  explicit BackdropGame(const Content& content) : session_{content.world, content.world->start()} {}

  [[nodiscard]] const Session& session() const override { return session_; }
  [[nodiscard]] const Pilot* pilot(Seat /*seat*/) const override { return nullptr; }
  [[nodiscard]] ui::HudFacts hud_facts(const input::Controls& /*controls*/) const override {
    return {};
  }

  void advance(Micros now, input::Controls* /*controls*/) override {
    session_.advance(now, [](Seat, const State&) { return Intent{.held = bit(Button::Hand)}; });
  }

 private:
  OfflineSession session_;
};

}  // namespace

std::unique_ptr<Game> local_game(const Content& content) {
  return std::make_unique<LocalGame>(content);
}

std::unique_ptr<Game> solo_game(const Content& content) {
  return std::make_unique<SoloGame>(content);
}

std::unique_ptr<Game> backdrop_game(const Content& content) {
  return std::make_unique<BackdropGame>(content);
}

}  // namespace handfast::app
