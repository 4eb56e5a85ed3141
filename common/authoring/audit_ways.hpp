#pragma once

#include "common/authoring/compile_world.hpp"

namespace handfast::authoring {

// Finds the alleys, gates and drops out of a street that load, but would play or look wrong.
void audit_ways(const CompiledWorld& compiled, const Street& street, Findings& findings);

}  // namespace handfast::authoring
