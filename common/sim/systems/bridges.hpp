#pragma once

#include <optional>

#include "common/sim/tick.hpp"

namespace handfast {

// Eases each bridge's load towards the weight of those on it. Easing only, with no spring, is what
// keeps it from wobbling.
void load_bridges(const TickContext& tick);

// For something this wide that lies where a bridge could have sagged to: the planks above it.
std::optional<Place> planks_over(const TickContext& tick, Place place, Fixed width);

}  // namespace handfast
