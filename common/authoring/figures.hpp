#pragma once

#include <vector>

#include "common/authoring/transform.hpp"
#include "common/base/result.hpp"
#include "common/level/object.hpp"
#include "common/level/terrain.hpp"

// What the figure that a designer drew means. `to_street` leads from the figure's own pixels, as
// placement_of() takes them, to the street's tiles.

namespace handfast::authoring {

// For a class whose geometry is Terrain.
[[nodiscard]] Result<std::vector<Block>> blocks_of(const Object& settings,
                                                   const tiled::Object& figure,
                                                   const Transform& to_street);

// For every other class: sets the object's area, points and spacing.
[[nodiscard]] Result<> shape_object(Object& object, const tiled::Object& figure,
                                    const Transform& to_street);

}  // namespace handfast::authoring
