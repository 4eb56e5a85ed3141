#pragma once

#include <optional>
#include <span>

#include "common/base/result.hpp"
#include "common/level/street.hpp"

namespace handfast::authoring {

// Whether a runner who appears with their feet here is clear of the terrain and lands unhurt.
[[nodiscard]] Result<> check_spawn(const Street& street, Vec2 foot);

// The y of the highest floor at x that is no higher than `top`, and has room above it.
std::optional<double> highest_floor(std::span<const Block> blocks, double x, double top = 1);

// Where a runner who is let go at the point lands. One a little under a floor stands on that.
std::optional<Vec2> floor_to_stand_on(const Street& street, Vec2 point);

// A safe place on the leftmost level floor that has one.
std::optional<Vec2> first_floor(const Street& street);

}  // namespace handfast::authoring
