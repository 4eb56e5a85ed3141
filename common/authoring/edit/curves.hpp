#pragma once

#include <functional>
#include <vector>

#include "common/authoring/edit/figure.hpp"
#include "common/math/path.hpp"

// Finds the nodes for a line that is to follow a given curve.

namespace handfast::edit {

// A point for each distance along it.
using Curve = std::function<Point(double)>;

// How far along its path each node lies.
std::vector<double> node_distances(const PathSpec& path);

// Nodes at those distances, which must rise, and at as many more between them as keep the line
// within a twentieth of a tile of the curve.
std::vector<Point> nodes_along(const Curve& curve, std::vector<double> distances);

// `from`, the distances of the nodes that lie well inside that stretch, and `to`.
std::vector<double> distances_within(const Path& path, double from, double to);

// The nodes for a stretch of a path, which may reach past its ends.
std::vector<Point> stretch_of(const Path& path, double from, double to);

}  // namespace handfast::edit
