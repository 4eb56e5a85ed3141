#pragma once

#include <optional>

#include "common/math/polygon.hpp"
#include "common/sim/spawned.hpp"

namespace handfast {

// Until it crumbles. It may not have had room to grow yet.
constexpr bool is_standing(const Outcrop& outcrop, Tick tick) { return tick < outcrop.crumbles_at; }

// At its present growth, and nothing before it has begun. It is as irregular as its id makes it,
// but always has a level top to stand on. Collision and drawing both ask here.
std::optional<Polygon> outcrop_shape(EntityId id, const Outcrop& outcrop);

}  // namespace handfast
