#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// How a bot with no route gets about: it runs while the way is plain, and otherwise rehearses a few
// moves with the real rules and makes the best.

namespace handfast {

// One move, from standing to standing again.
struct Stunt {
  Stick stick;
  Ticks steer_from = 0;
  Ticks steer_until = 0;  // or until it is over the goal
  Ticks jump_from = 0;
  Ticks jump_until = 0;
};

// What to press on a stunt's tick number `spent`, with the goal this far from the feet.
Intent perform(const Stunt& stunt, Ticks spent, Vec2 goal);
bool is_over(const Runner& runner, Ticks spent);

// Whether a few more steps to this side meet no wall, drop or thorns.
bool is_way_plain(const World& world, const State& state, const Runner& runner, int side);

// The stunt that ends unhurt and nearest to the goal, or in the partner's hand. Nothing if none
// gains ground. `held` is held throughout.
std::optional<Stunt> best_stunt(const World& world, const State& state, Seat seat, Place goal,
                                Buttons held);

}  // namespace handfast
