#pragma once

#include <span>

#include "common/authoring/compile_street.hpp"

namespace handfast::authoring {

// Finds from the plan what the designer left unsaid of each alley, gate and drop, moves the starts
// of streets to meet them, and leaves out the faulty ones. `complete` is whether every planned
// street is among `streets`.
void join_ways(std::span<Street> streets, const ObjectSources& sources, bool complete,
               Findings& findings);

}  // namespace handfast::authoring
