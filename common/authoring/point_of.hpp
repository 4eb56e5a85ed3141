#pragma once

#include "common/math/path.hpp"
#include "common/math/vec2.hpp"

namespace handfast {

// The way back is authoring::to_fixed().
inline PlanPoint point_of(Vec2 place) { return {place.x.to_double(), place.y.to_double()}; }

}  // namespace handfast
