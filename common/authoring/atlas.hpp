#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/level/street.hpp"

namespace handfast::authoring {

// Where a street comes nearest to a point on the plan.
struct Projection {
  std::size_t street = 0;
  double x = 0;
  double gap = 0;
};

// The street runs straight on past its line, and counts for `overrun` tiles past its map.
Projection project_onto(std::span<const Street> streets, std::size_t street, PlanPoint point,
                        double overrun);

// Finds the streets that pass near a point.
class Atlas {
 public:
  static constexpr double kReach = 8;  // tiles

  // The streets must outlive it, and their paths must not change.
  explicit Atlas(std::span<const Street> streets);

  // Those within kReach, the nearest first.
  [[nodiscard]] std::vector<Projection> streets_near(PlanPoint point, double overrun) const;

 private:
  struct Extent {
    PlanPoint min;
    PlanPoint max;
  };

  std::span<const Street> streets_;
  std::vector<Extent> extents_;
};

}  // namespace handfast::authoring
