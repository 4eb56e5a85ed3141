#pragma once

#include <optional>

#include "common/level/world.hpp"
#include "common/math/rope.hpp"
#include "common/sim/state.hpp"

// Where each prop is at a tick, in its own street. Collision and drawing both ask here.
// A prop's Device is state.devices.get(object.id); a switch is on when its Device is.

namespace handfast {

// Nothing happens on a room's first tick, so it stands for "before anyone saw".
constexpr Tick kLongAgo = 1;

// Whether it has a `wired_to`.
bool is_wired(const Object& prop);

Box platform_box(const Object& platform, const Device& device, Tick tick);
Box door_box(const Object& door, const Device& device, Tick tick);
Box wall_box(const Object& wall, const Device& device, Tick tick);

// How many ticks of its slide a shifting wall has behind it.
Ticks wall_ticks_slid(const Object& wall, const Device& device, Tick tick);

// From 0, where a shifting wall was placed, to 1, at the end of its slide.
Fixed wall_travel(const Object& wall, const Device& device, Tick tick);

// What a kerb, or a winch that crates jam, puts in a crate's way.
std::optional<Box> crate_stop_box(const Object& object);

// Whether it goes one way while its wires are on, and back when they are off.
bool follows_its_wires(const Object& prop);

// How long a door takes to open, a bridge to extend, or a wall to wait and then shift.
Ticks travel_time(const Object& prop);
// How many ticks of its movement a door, platform or bridge has behind it.
Ticks travelled(const Object& prop, const Device& device, Tick tick);
// Whether a door, platform, wall or bridge stays where it is from this tick until it is switched.
bool is_at_rest(const Object& prop, const Device& device, Tick tick);

// 1 for the right, -1 for the left: the way a tree falls, or the anchor that a bridge keeps.
int side_of(const Object& prop);

// From 0, standing, to 1, lying.
Fixed tree_fall(const Device& device, Tick tick);
// The top of the lying trunk, from left to right. It is level with the tree's foot.
Edge fallen_trunk(const Object& tree);

// The whole bridge's shape under its load, whether or not it is out or cut.
Rope bridge_rope(const Object& bridge, const State& state);
// From 0 to 1: the share of the rope that is out, counted from the anchor that it keeps.
Fixed bridge_extent(const Object& bridge, const Device& device, Tick tick);
// From 0, whole, to 1, hanging straight down. It is cut while Device::broke_at is set.
Fixed bridge_swing(const Device& device, Tick tick);

// What can be climbed: a ladder, or a bridge that has been cut and hangs.
std::optional<Box> ladder_box(const Object& object, const State& state);

Box crate_box(const Object& crate, const Body& body);

}  // namespace handfast
