#pragma once

#include <optional>
#include <vector>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// What a runner would send if they let go now.

namespace handfast {

// Inside their own body, so that nothing ever starts beyond a wall.
Place muzzle_of(const Runner& runner);

// The launch velocity. With a point in range, the arc goes through it: a potion's by the gentlest
// throw that does, a shot's at full speed by the flatter way.
Vec2 aim_of(const Runner& runner);

// The ticks that it takes on that arc to a point this far from the muzzle, if it is in range.
std::optional<Fixed> time_to_reach(ProjectileKind kind, Vec2 offset);

Projectile projectile_from(const Runner& runner, Tick now);

// Its place on every tick from the muzzle to its end, if nothing else moves.
std::vector<Place> flight_preview(const World& world, const State& state, const Runner& runner);

}  // namespace handfast
