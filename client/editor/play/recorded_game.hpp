#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "client/app/game.hpp"
#include "client/bot/route_recorder.hpp"
#include "client/input/solo.hpp"
#include "client/predict/offline_session.hpp"

namespace handfast::editor {

// One person steers both runners in turn, and every tick is written down as a route. Unlike a solo
// game it has no companion and no assists, since the bots that replay it have neither.
class RecordedGame final : public app::Game, private SessionObserver {
 public:
  [[nodiscard]] static Result<std::unique_ptr<RecordedGame>> open(
      const std::shared_ptr<const World>& world, EntityId checkpoint);

  [[nodiscard]] std::string route() const { return recorder_->text(session_->current()); }

  [[nodiscard]] const Session& session() const override { return *session_; }
  [[nodiscard]] std::optional<Seat> seat_of(std::size_t /*player*/) const override {
    return solo_.steered();
  }
  [[nodiscard]] bool follows(Seat seat) const override { return seat == solo_.steered(); }
  void advance(Micros now, input::Controls& controls, bool under_menu) override;

 private:
  void on_confirmed(const State& state, std::span<const TickInputs> inputs,
                    std::span<const Event> events) override;
  void decide(const State& shown, input::PlayerInput& player);

  std::optional<RouteRecorder> recorder_;
  std::unique_ptr<OfflineSession> session_;
  input::Solo solo_;
  std::array<Intent, kSeats> intents_{};
  bool is_swap_due_ = false;
};

}  // namespace handfast::editor
