#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/level/world.hpp"
#include "common/sim/input.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// Plays one seat from nothing but what that seat's own client shows.
class Pilot {
 public:
  virtual ~Pilot() = default;

  // Called once for each new tick.
  virtual Intent decide(const World& world, const State& shown, Seat seat) = 0;

  // It has run out of steps.
  [[nodiscard]] virtual bool is_done() const { return false; }
  // Which of its route's legs it is on.
  [[nodiscard]] virtual std::size_t leg() const { return 0; }
  // Such as "line 12: run to wall", to say where a route got stuck.
  [[nodiscard]] virtual std::string activity() const { return {}; }
};

// Seeded random play that tries every button, and often seeks the partner's hand.
std::unique_ptr<Pilot> make_wanderer(std::uint64_t seed);

}  // namespace handfast
