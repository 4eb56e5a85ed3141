#pragma once

#include <cstddef>
#include <span>

#include "common/sim/events.hpp"

namespace handfast {

// Lets each event through once, however often its tick is rerun.
class EventFilter {
 public:
  // A wrong guess may use an identity up. If that identity then happens this much later, it is a
  // new event, and not the old one moved.
  static constexpr Ticks kFurthestMove = 45;
  // Past this many at once, the rest are not let through.
  static constexpr std::size_t kMostEvents = 1024;

  // Appends those that are new to `fresh`.
  void pass(std::span<const Event> events, Events& fresh);
  // No tick up to `confirmed` will be run again.
  void forget_before(Tick confirmed);

 private:
  Events seen_;
};

}  // namespace handfast
