#pragma once

#include <optional>

#include "common/base/result.hpp"
#include "common/level/street.hpp"

namespace handfast::authoring {

// Whether a runner who appears with their feet here is clear of the terrain and lands unhurt.
[[nodiscard]] Result<> check_spawn(const Street& street, Vec2 foot);

// A safe place on the leftmost level floor that has one.
std::optional<Vec2> first_floor(const Street& street);

}  // namespace handfast::authoring
