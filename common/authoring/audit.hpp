#pragma once

#include "common/authoring/compile_world.hpp"

namespace handfast::authoring {

// Finds what does not stop a world from loading but spoils playing it: unsafe spawns, streets that
// nothing leads to, and bends that hide the runners from the camera.
void audit(const CompiledWorld& compiled, Findings& findings);

}  // namespace handfast::authoring
