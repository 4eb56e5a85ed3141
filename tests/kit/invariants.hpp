#pragma once

#include <optional>
#include <string>

#include "common/sim/step.hpp"

// What must be true of every tick of every world. Each returns what went wrong, if anything did.

namespace handfast {

struct RecordedTick {
  const World& world;
  const State& before;
  const TickInputs& inputs;
  const State& after;
  const Events& events;
};

using Violation = std::optional<std::string>;

// The tick is rerun from a snapshot of the state before it, so state that a snapshot loses shows.
Violation check_rewind(const RecordedTick& tick);
// Exchanging the seats' records and inputs exchanges the results, and changes nothing else.
Violation check_seat_swap(const RecordedTick& tick);
Violation check_nobody_inside_a_solid(const RecordedTick& tick);
// No crate, enemy or device is both awake and asleep, or on the wrong side of its street's sleep.
// An awake street lacks none of its own, and a global one does not vanish from where it was left.
Violation check_each_object_once(const RecordedTick& tick);

}  // namespace handfast
