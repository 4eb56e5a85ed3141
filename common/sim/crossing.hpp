#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

// How anything that moves gets from one street to another. Only its coordinates change.

namespace handfast {

// Call it once a tick, after the thing has moved. It takes the thing over a seam or down a drop,
// and returns whether it did. It wakes nothing, and does not look for room on the other side.
bool cross_ways(const World& world, Place& place);
bool cross_ways(const World& world, Body& body);
// For what flies: as above, and it goes along when the runners pass a gate nearby.
bool cross_ways(const World& world, const State& state, Place& place);

// For whoever must decide about drops themselves.
bool cross_seam(const World& world, Body& body);

// The drop that a point has fallen into, or null.
const Way* drop_at(const World& world, Place place);

// As World::seen_from, and also through a gate or a drop that the place is near.
std::optional<Vec2> seen_through(const World& world, StreetId street, Place place);

// Where one version of a runner is, in the street of another: a tick earlier, or as mispredicted.
// It also sees round the alley that only one of the two has turned into.
std::optional<Vec2> seen_by(const World& world, const Runner& viewer, const Runner& other);

// Where something from a tool goes when the runners pass this gate, if it is near enough to go too.
std::optional<Place> taken_along(const World& world, const Way& gate, Vec2 position);

}  // namespace handfast
