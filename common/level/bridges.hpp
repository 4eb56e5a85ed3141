#pragma once

#include <array>

#include "common/level/object.hpp"
#include "common/math/rope.hpp"

namespace handfast {

// At each inner joint. A whole bridge weighs 1.
using JointWeights = std::array<Fixed, Rope::kMaxSegments - 1>;

// `sag` is how much lower than its `hang` a load has stretched it.
Fixed bridge_length(const Object& bridge, Fixed sag = {});

// Its shape under its own weight and this load.
Rope hang_bridge(const Object& bridge, JointWeights load, Fixed sag = {});

}  // namespace handfast
