#pragma once

#include <vector>

namespace handfast {

// A point or a direction on the plan, in tiles, as Tiled shows it: x east, y south.
struct PlanPoint {
  double x = 0;
  double y = 0;

  bool operator==(const PlanPoint&) const = default;
};

struct PathPoint {
  PlanPoint position;
  PlanPoint heading;  // unit length
};

// A smooth curve through nodes, measured by arc length. For compiling and drawing only.
class Path {
 public:
  // Straight east from the origin.
  Path() = default;

  // Beyond either end it runs straight on.
  [[nodiscard]] PathPoint at(double distance) const { return {{distance, 0}, {1, 0}}; }
};

}  // namespace handfast
