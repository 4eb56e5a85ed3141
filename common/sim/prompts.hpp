#pragma once

#include <cstdint>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// Each says how it is done.
enum class Action : std::uint8_t {
  TakeHand,   // hold Hand
  LowerHand,  // hold Hand
  LetGo,      // release Hand
  Throw,      // Throw
  Haul,       // up
  Carry,      // Use
  PutDown,    // Use
  Sling,      // hold Use
  Climb,      // up
  Push,       // the stick, towards the prompt's place
  Pull,       // hold Use
  Turn,       // Use, for a lever; hold it for a winch
  Revive,     // hold Hand
  TurnIn,     // hold Hand, and run at the alley
  PassGate,   // the stick, towards the prompt's place, where the partner waits
};

struct Prompt {
  Action action{};
  Place place;  // of the thing that it is about

  constexpr bool operator==(const Prompt&) const = default;
};

using Prompts = std::vector<Prompt>;

// What this runner could do on the next tick, the most pressing first. Each system offers its
// prompts through the same test that allows its action.
Prompts prompts_for(const World& world, const State& state, Seat seat);

}  // namespace handfast
