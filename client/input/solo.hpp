#pragma once

#include <array>

#include "common/sim/input.hpp"

namespace handfast::input {

// Lets one person play both runners. The one that is left keeps its grips, Hand and Use, as they
// were. They last through a swap back, until that button is pressed and released again.
class Solo {
 public:
  [[nodiscard]] Seat steered() const { return steered_; }
  void swap();

  // Each is called once a tick: one for the steered runner, the other for the one that is left.
  [[nodiscard]] Intent steer(Intent player);
  [[nodiscard]] Intent stance() const { return {.held = kept_[other(steered_)]}; }

 private:
  Seat steered_ = 0;
  std::array<Buttons, kSeats> kept_{};
  Buttons last_held_ = 0;  // by the steered runner
  Buttons stale_ = 0;      // down since before the swap, and so meant for the other runner
};

}  // namespace handfast::input
