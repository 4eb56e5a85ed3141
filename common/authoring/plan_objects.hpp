#pragma once

#include <span>

#include "common/authoring/compile_street.hpp"

namespace handfast::authoring {

// Of a way that was put down as a point.
tiled::Point size_of_way(ObjectClass kind);

// Of two streets that meet, a way belongs to the one that it leads out of: the lower the better.
double rank_as_home(const Object& way, const Street& street, double x);

// Adds each object on the plan that is not a street to the street nearest to it, by projection.
// `complete` is whether every planned street is among `streets`.
void place_plan_objects(const tiled::Map& plan, std::span<Street> streets, ObjectSources& sources,
                        bool complete, Findings& findings);

}  // namespace handfast::authoring
