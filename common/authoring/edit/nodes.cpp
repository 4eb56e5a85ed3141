#include "common/authoring/edit/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "common/authoring/edit/curves.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

// In tiles, from a new node at an end to its neighbour.
constexpr double kStreetStep = 8;
constexpr double kTrackStep = 2;

// A line as a command changes it.
struct Line {
  Line(const Project& project, const ObjectRef& of) : ref{of} {
    const ItemPtr item = need(project.need_item(of));
    if (!item->figure.has_points()) refuse("it is not a polyline or a polygon");
    old = {item->figure.points, item->figure.shape == Shape::Polygon};
    need(check_path(old));
    nodes = old.nodes;
    const PlanStreet* planned = project.street(name_of(of.map, *item));
    if (planned != nullptr && planned->line == item && project.map(planned->name))
      street = planned->name;
    is_curved =
        item->kind ? spec_of(*item->kind).geometry == Geometry::Track : is_street_line(*item);
  }

  void check_index(std::size_t index, std::size_t count) const {
    if (index >= count) refuse("the line has only " + std::to_string(nodes.size()) + " nodes");
  }
  void write(Project& project) const {
    need(reshape(project, ref, Figure::line(nodes, old.closed)));
  }

  ObjectRef ref;
  PathSpec old;
  std::vector<Point> nodes;
  std::string street;  // if it is a street's
  bool is_curved = false;
};

// How many columns may go from the start without cutting off an object.
int spare_columns(const MapFile& map) {
  const CellBox bounds = map.bounds();
  double spare = bounds.width - kMinStreetLength;
  for (const ItemPtr& item : map.items())
    spare = std::min(spare, item->figure.bounds().min.x - bounds.x);
  return static_cast<int>(std::max(spare, 0.0));
}

// The old node `was` is now the node `is`, and what lay beside it on the street is to stay there.
void keep_in_place(Project& project, const Line& line, std::size_t was, std::size_t is) {
  if (line.street.empty() || street_before(project, line.street) != nullptr) return;
  need(check_path({line.nodes}));
  const double gained =
      std::round(node_distances({line.nodes})[is] - node_distances(line.old)[was]);
  const double least = -spare_columns(*project.map(line.street));
  resize_map(project, line.street, {.left = static_cast<int>(std::max(gained, least))},
             NewColumns::LikeTheEdge);
}

Point between(const Line& line, std::size_t after) {
  const Point from = line.nodes[after];
  const Point to = line.nodes[(after + 1) % line.nodes.size()];
  if (!line.is_curved) return (from + to) * 0.5;
  const Path path{line.old};
  std::vector<double> distances = node_distances(line.old);
  distances.push_back(path.length());
  return path.at((distances[after] + distances[after + 1]) / 2).position;
}

}  // namespace

Result<> move_node(Project& project, const ObjectRef& line, std::size_t index, Point to) {
  return as_step(project, "Move node", [&] {
    Line changed{project, line};
    changed.check_index(index, changed.nodes.size());
    changed.nodes[index] = to;
    if (index == 0 && changed.nodes.size() > 1) keep_in_place(project, changed, 1, 1);
    changed.write(project);
  });
}

Result<> insert_node(Project& project, const ObjectRef& line, std::size_t index) {
  return as_step(project, "Add node", [&] {
    Line changed{project, line};
    const std::size_t count = changed.nodes.size();
    changed.check_index(index, count + 1);
    if (count == 0) refuse("the line has no nodes");
    const bool is_at_an_end = !changed.old.closed && (index == 0 || index == count);
    const double step = line.map == kPlan ? kStreetStep : kTrackStep;
    const Path path{changed.old};
    const Point node = is_at_an_end ? path.at(index == 0 ? -step : path.length() + step).position
                                    : between(changed, (index + count - 1) % count);
    changed.nodes.insert(changed.nodes.begin() + static_cast<std::ptrdiff_t>(index), node);
    if (index == 0) keep_in_place(project, changed, 0, 1);
    changed.write(project);
    if (index < count || changed.street.empty()) return;
    const PlanStreet street = *project.street(changed.street);
    if (street.path->length() > length_of(project, street)) need(fit_to_line(project, street.name));
  });
}

Result<> remove_node(Project& project, const ObjectRef& line, std::size_t index) {
  return as_step(project, "Remove node", [&] {
    Line changed{project, line};
    changed.check_index(index, changed.nodes.size());
    if (changed.nodes.size() <= (changed.old.closed ? 3U : 2U)) {
      refuse(changed.old.closed ? "a polygon needs three nodes" : "a line needs two nodes");
    }
    changed.nodes.erase(changed.nodes.begin() + static_cast<std::ptrdiff_t>(index));
    if (index == 0) keep_in_place(project, changed, 1, 0);
    changed.write(project);
  });
}

}  // namespace handfast::edit
