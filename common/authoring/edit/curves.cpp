#include "common/authoring/edit/curves.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

// In tiles.
constexpr double kTolerance = 0.05;
constexpr double kLeastLeg = 1;

// To a hundredth of a pixel, on a plan with the usual 8 to a tile.
Point rounded(Point point) {
  constexpr double kParts = 800;
  return {std::round(point.x * kParts) / kParts, std::round(point.y * kParts) / kParts};
}

// The curve from one node to the next depends only on them and their two neighbours. Measuring it
// there keeps the cost of a long line linear, and the answer right where the line crosses itself.
Path around_leg(const PathSpec& path, std::size_t leg) {
  const auto count = std::ssize(path.nodes);
  PathSpec near;
  for (auto i = static_cast<std::ptrdiff_t>(leg) - 1; i <= static_cast<std::ptrdiff_t>(leg) + 2;
       ++i) {
    if (path.closed || (i >= 0 && i < count)) near.nodes.push_back(path.nodes[(i + count) % count]);
  }
  return Path{std::move(near)};
}

}  // namespace

std::vector<double> node_distances(const PathSpec& path) {
  std::vector<double> distances{0};
  for (std::size_t leg = 0; leg + 1 < path.nodes.size(); ++leg) {
    const Path near = around_leg(path, leg);
    const double run = near.project(path.nodes[leg + 1]) - near.project(path.nodes[leg]);
    distances.push_back(distances.back() +
                        std::max(run, length(path.nodes[leg + 1] - path.nodes[leg])));
  }
  return distances;
}

std::vector<Point> nodes_along(const Curve& curve, std::vector<double> distances) {
  for (;;) {
    PathSpec line;
    for (const double distance : distances) line.nodes.push_back(rounded(curve(distance)));
    std::vector<double> finer{distances.front()};
    for (std::size_t leg = 0; leg + 1 < distances.size(); ++leg) {
      const Path near = around_leg(line, leg);
      const double run = distances[leg + 1] - distances[leg];
      const auto strays = [&](double share) {
        const Point wanted = curve(distances[leg] + run * share);
        return length(near.at(near.project(wanted)).position - wanted) > kTolerance;
      };
      if (run >= 2 * kLeastLeg && (strays(0.3) || strays(0.7))) {
        finer.push_back(distances[leg] + run / 2);
      }
      finer.push_back(distances[leg + 1]);
    }
    if (finer.size() == distances.size() || finer.size() > kMaxNodesPerPath) return line.nodes;
    distances = std::move(finer);
  }
}

std::vector<double> distances_within(const Path& path, double from, double to) {
  std::vector<double> distances{from};
  for (const double node : node_distances(path.spec())) {
    if (node > distances.back() + kLeastLeg && node < to - kLeastLeg) distances.push_back(node);
  }
  distances.push_back(to);
  return distances;
}

std::vector<Point> stretch_of(const Path& path, double from, double to) {
  return nodes_along([&](double distance) { return path.at(distance).position; },
                     distances_within(path, from, to));
}

}  // namespace handfast::edit
