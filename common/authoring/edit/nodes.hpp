#pragma once

#include <cstddef>

#include "common/authoring/edit/project.hpp"

// Commands on the points of any line: a street on the plan, a platform's track or a polygon.
//
// When the first node of a street that starts freely is added, moved or removed, its map gains or
// loses as many columns at its start, so what is on the street stays where it was. Columns that
// hold an object are never cut. A node added at the end lengthens the map to reach it.

namespace handfast::edit {

[[nodiscard]] Result<> move_node(Project& project, const ObjectRef& line, std::size_t index,
                                 Point to);
// The new node gets that index: 0 is before the start, and the count of nodes is after the end. It
// lies a step on from its neighbour, or on the curve halfway between its two.
[[nodiscard]] Result<> insert_node(Project& project, const ObjectRef& line, std::size_t index);
[[nodiscard]] Result<> remove_node(Project& project, const ObjectRef& line, std::size_t index);

}  // namespace handfast::edit
