#include "common/authoring/atlas.hpp"

#include <algorithm>
#include <limits>

namespace handfast::authoring {

Projection project_onto(std::span<const Street> streets, std::size_t street, PlanPoint point,
                        double overrun) {
  const Path& path = streets[street].path;
  const auto straight_on = [&](double x) {
    const PathPoint end = path.at(x);
    return x + dot(point - end.position, end.heading);
  };
  Projection best{street, 0, std::numeric_limits<double>::infinity()};
  for (const double candidate : {path.project(point), std::min(straight_on(0), 0.0),
                                 std::max(straight_on(path.length()), path.length())}) {
    const double x = std::clamp(candidate, -overrun, streets[street].size.x.to_double() + overrun);
    const double gap = length(path.at(x).position - point);
    if (gap < best.gap) best = {street, x, gap};
  }
  return best;
}

Atlas::Atlas(std::span<const Street> streets) : streets_{streets} {
  constexpr int kStride = 16;
  constexpr PlanPoint kMargin{kStride + kReach, kStride + kReach};
  extents_.reserve(streets.size());
  for (const Street& street : streets) {
    Extent extent{street.path.at(0).position, street.path.at(0).position};
    for (int x = kStride; x < street.size.x.floor() + kStride; x += kStride) {
      const PlanPoint point = street.path.at(x).position;
      extent = {{std::min(extent.min.x, point.x), std::min(extent.min.y, point.y)},
                {std::max(extent.max.x, point.x), std::max(extent.max.y, point.y)}};
    }
    extents_.push_back({extent.min - kMargin, extent.max + kMargin});
  }
}

std::vector<Projection> Atlas::streets_near(PlanPoint point, double overrun) const {
  std::vector<Projection> found;
  for (std::size_t street = 0; street < extents_.size(); ++street) {
    const auto& [min, max] = extents_[street];
    if (point.x < min.x || point.x > max.x || point.y < min.y || point.y > max.y) continue;
    const Projection nearest = project_onto(streets_, street, point, overrun);
    if (nearest.gap <= kReach) found.push_back(nearest);
  }
  std::ranges::stable_sort(found, {}, &Projection::gap);
  return found;
}

}  // namespace handfast::authoring
