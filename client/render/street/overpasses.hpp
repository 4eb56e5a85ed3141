#pragma once

#include <span>
#include <vector>

#include "client/render/street/masonry.hpp"

namespace handfast::render {

// The parts of a street, in whole tiles and in order, where its piers would come down on the floor
// of one of the `others`.
std::vector<Stretch> overpasses_of(const World& world, StreetId street, Stretch within,
                                   std::span<const StreetId> others);

}  // namespace handfast::render
