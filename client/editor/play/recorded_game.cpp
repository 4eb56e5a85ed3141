#include "client/editor/play/recorded_game.hpp"

#include <utility>

#include "common/sim/step.hpp"

namespace handfast::editor {

Result<std::unique_ptr<RecordedGame>> RecordedGame::open(const std::shared_ptr<const World>& world,
                                                         EntityId checkpoint) {
  const State opening = after_restart(*world, initial_state(*world, checkpoint));
  auto game = std::make_unique<RecordedGame>();
  game->recorder_.emplace(*world, opening);
  auto session = OfflineSession::open(world, {.first_state = opening, .observer = game.get()});
  if (!session) return fail(session.error());
  game->session_ = std::move(*session);
  return game;
}

void RecordedGame::advance(Micros now, input::Controls& controls, bool /*under_menu*/) {
  session_->advance(now, [&](Seat seat, const State& shown) {
    if (seat == 0) decide(shown, controls.player(0));
    return intents_[seat];
  });
}

void RecordedGame::decide(const State& shown, input::PlayerInput& player) {
  // The swap waits a tick, so that a grip taken in the same instant is kept.
  if (std::exchange(is_swap_due_, player.take_tap(input::Control::Swap))) solo_.swap();
  Intent& steered = intents_[solo_.steered()];
  Intent& left = intents_[other(solo_.steered())];
  steered = solo_.steer(player.take_intent());
  steered.assists = {};
  left = solo_.stance();
  // A pair follows the mean of both sticks.
  if (shown.link.grip == Grip::Joined) left.stick = steered.stick;
}

void RecordedGame::on_confirmed(const State& /*state*/, std::span<const TickInputs> inputs,
                                std::span<const Event> /*events*/) {
  for (const TickInputs& tick : inputs) recorder_->add(tick.seats);
}

}  // namespace handfast::editor
