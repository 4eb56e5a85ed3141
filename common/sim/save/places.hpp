#pragma once

#include <optional>

#include "common/sim/save/save.hpp"

namespace handfast {

SavedPlace describe(const World& world, Place place);

// Somewhere on a street, though perhaps inside a wall. Nothing if landmark and street are both
// gone.
std::optional<Place> find_place(const World& world, const SavedPlace& place);

}  // namespace handfast
