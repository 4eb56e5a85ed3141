#include "client/input/solo.hpp"

namespace handfast::input {

void Solo::swap() {
  kept_[steered_] = resting_input({.held = last_held_}).held;
  steered_ = other(steered_);
  last_held_ = kept_[steered_];
  // Hand carries over, so that holding it through a swap is all that it takes to link.
  stale_ = static_cast<Buttons>(~bit(Button::Hand));
}

Intent Solo::steer(Intent player) {
  stale_ &= player.held & ~player.tapped;
  player.held &= ~stale_;

  // Only a new press takes a kept grip over: letting go of a button that was held for the other
  // runner's sake must not drop them.
  kept_[steered_] &= ~player.tapped;
  player.held |= kept_[steered_];
  last_held_ = player.held;
  return player;
}

}  // namespace handfast::input
