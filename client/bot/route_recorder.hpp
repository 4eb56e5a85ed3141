#pragma once

#include <array>
#include <string>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// A room a second after both players asked to restart its section. A recording begins from one:
// bots can bring the same about on any link, so every platform is where the recording had it.
State after_restart(const World& world, State state);

// Writes play down as a route that repeats it tick for tick.
class RouteRecorder {
 public:
  // Usually after_restart(world, initial_state(world, checkpoint)). The world must outlive it.
  RouteRecorder(const World& world, const State& opening);

  // Those of the next tick. Bots are always present, so both seats must be, and have no assists.
  void add(const std::array<Input, kSeats>& inputs);

  // Its goal is where the runners stand in `end`.
  [[nodiscard]] std::string text(const State& end) const;

 private:
  const World& world_;
  EntityId checkpoint_;
  std::array<Role, kSeats> roles_;  // at first
  Ticks clock_;
  std::array<Input, kSeats> last_;
  std::string lines_;
};

}  // namespace handfast
