#pragma once

#include <cstdint>
#include <memory>

#include "client/bot/pilot.hpp"

namespace handfast {

enum class Order : std::uint8_t {
  Follow,  // keeps up, and takes the partner's hand whenever it is offered
  Stay,    // stands still, but lowers a hand to a partner who reaches for it
  HoldOn,  // stands still with a hand offered, and keeps hold of its winch or crate
  Throw,   // comes, takes the partner's offered hand, throws them where they point, and then stays
};

// Plays the runner whom nobody is steering. It agrees to every restart and trade.
class Companion : public Pilot {
 public:
  virtual void ask(Order order) = 0;
  [[nodiscard]] virtual Order order() const = 0;
};

// It begins by following. It may be given the other seat at any tick.
std::unique_ptr<Companion> make_companion();

}  // namespace handfast
