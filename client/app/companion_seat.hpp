#pragma once

#include <memory>

#include "client/bot/companion.hpp"
#include "client/input/player_input.hpp"
#include "client/ui/hud.hpp"

namespace handfast::app {

// The runner whom nobody steers, and what a lone player has asked of them.
class CompanionSeat {
 public:
  // Takes the presses that are orders. Call it once a frame.
  void listen(input::PlayerInput& player);
  void ask(Order order) { companion_->ask(order); }

  [[nodiscard]] Intent decide(const World& world, const State& shown, Seat seat);
  [[nodiscard]] ui::CompanionFacts facts() const;

 private:
  std::unique_ptr<Companion> companion_ = make_companion();
};

}  // namespace handfast::app
