#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "client/bot/route.hpp"

// A route's legs, played without a network and without retries.

namespace handfast {

struct Walkthrough {
  std::vector<State> beginnings;  // of each leg that was reached
  Ticks ticks = 0;
  Result<> outcome;  // an error says where each bot was stuck
};

Walkthrough walk_through(const World& world, const Route& route, State from);

// Each begins in the state that `leg` began in, upsets it, and plays that leg and the next.

// Both runners play at random, and then restart the section.
[[nodiscard]] Result<> finish_after_mischief(const World& world, const Route& route,
                                             std::size_t leg, const State& beginning,
                                             std::uint64_t seed);
// The room is saved, and opened from the save's bytes.
[[nodiscard]] Result<> finish_after_save(const World& world, const Route& route, std::size_t leg,
                                         const State& beginning);

}  // namespace handfast
