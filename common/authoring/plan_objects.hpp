#pragma once

#include <span>

#include "common/authoring/compile_street.hpp"

namespace handfast::authoring {

// Adds each object on the plan that is not a street to the street nearest to it, by projection.
// `complete` is whether every planned street is among `streets`.
void place_plan_objects(const tiled::Map& plan, std::span<Street> streets, ObjectSources& sources,
                        bool complete, Findings& findings);

}  // namespace handfast::authoring
