#include "common/authoring/edit/street_parts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/authoring/atlas.hpp"
#include "common/authoring/edit/names.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/properties.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "common/level/ways.hpp"

namespace handfast::edit {
namespace {

using authoring::quote;

void extend_edges(MapFile& map, Margins by) {
  const CellBox all = map.bounds();
  const int first = std::max(by.left, 0);
  const int last = all.width - 1 - std::max(by.right, 0);
  for (std::size_t i = 0; i < map.layers().size(); ++i) {
    if (map.layers()[i].kind != LayerKind::Tiles) continue;
    CellGrid cells = *map.layers()[i].cells;
    for (const CellBox added : {CellBox{0, 0, first, all.height},
                                CellBox{last + 1, 0, all.width - last - 1, all.height}}) {
      added.for_each([&](Cell cell) {
        cells.set(cell, cells.at({cell.x < first ? first : last, cell.y}));
      });
    }
    map.set_cells(i, std::move(cells));
  }
}

std::string named_street(const Project& project, const ObjectRef& ref, std::string_view property) {
  const std::vector<std::string> names = names_in(project, ref, property);
  return names.empty() ? std::string{} : names.front();
}

}  // namespace

PlanStreet need_planned(const Project& project, std::string_view street) {
  need(project.need_map(kPlan));
  return need(project.need_street(street));
}

const PlanStreet* street_before(const Project& project, std::string_view street) {
  const auto found = std::ranges::find(project.streets(), street, &PlanStreet::next);
  return found == project.streets().end() ? nullptr : &*found;
}

bool shares_its_map(const Project& project, const PlanStreet& street) {
  return std::ranges::count(project.streets(), street.file, &PlanStreet::file) > 1;
}

double length_of(const Project& project, const PlanStreet& street) {
  const MapPtr map = project.map(street.name);
  return std::min<double>(map ? map->bounds().width : street.path->length(), kMaxStreetLength);
}

StreetSpot nearest_on(const Project& project, const PlanStreet& street, Point point,
                      double overrun) {
  const Street outline{.size = {Fixed::nearest(length_of(project, street)), {}},
                       .path = *street.path};
  const authoring::Projection nearest = authoring::project_onto({&outline, 1}, 0, point, overrun);
  return {street.name, nearest.x, nearest.gap};
}

std::vector<StreetSpot> streets_near(const Project& project, Point point, double reach) {
  std::vector<StreetSpot> spots;
  for (const PlanStreet& street : project.streets()) {
    const double half = length_of(project, street) / 2;
    if (length(street.path->at(half).position - point) > half + reach) continue;
    if (StreetSpot spot = nearest_on(project, street, point); spot.gap <= reach) {
      spots.push_back(std::move(spot));
    }
  }
  std::ranges::stable_sort(spots, {}, &StreetSpot::gap);
  return spots;
}

void make_room(MapFile& plan, const Figure& line) {
  constexpr double kStep = 50;  // tiles
  // The size of a plan with tiles is the designer's, and costs memory.
  if (plan.head().infinite || plan.terrain_layer()) return;
  const Point far = line.bounds().max;
  const auto holding = [&](double place) {
    return static_cast<int>(std::ceil(place / kStep) * kStep);
  };
  const CellBox now = plan.bounds();
  if (far.x <= now.width && far.y <= now.height) return;
  need(plan.reframe(
      {0, 0, std::max(now.width, holding(far.x)), std::max(now.height, holding(far.y))}));
}

void check_new_street(Project& project, std::string_view name) {
  need(project.need_map(kPlan));
  need(check_name(name));
  // With room for the names that are made from it.
  if (!check_name(std::string{name} + "_2147483647")) refuse("that name is too long for a street");
  if (name.find_first_of("/\\:*?\"<>|,") != std::string_view::npos || name.starts_with('.') ||
      name != trimmed(name) || authoring::name_key(name) == "plan") {
    refuse(quote(name) + " cannot be a street's name, which is also that of its file");
  }
  if (project.street(name) != nullptr) refuse("there is already a street " + quote(name));
}

void add_line(Project& project, std::string_view name, const std::vector<Point>& nodes,
              double height, const std::filesystem::path& file) {
  if (project.streets().size() >= kMaxStreets) {
    refuse("a world has at most " + std::to_string(kMaxStreets) + " streets");
  }
  need(check_path({nodes}));
  MapFile plan = copy_of(project, kPlan);
  const std::size_t layer = need(object_layer(plan, {}));
  const ItemId id = need(plan.add_item(
      layer, new_object(plan.syntax(), authoring::kStreetClass, name), Figure::line(nodes)));
  const ItemPtr line = plan.find(id);
  make_room(plan, line->figure);
  if (height != 0)
    write_property(plan, id, need_property(kPlan, *line, "height"), exact_text(height));
  if (authoring::map_file_of(plan.file(), line->drawn) != file) {
    write_property(plan, id, need_property(kPlan, *line, "map"), path_from(project.folder(), file));
  }
  project.put(std::move(plan));
}

void drop_street(Project& project, const PlanStreet& street) {
  const bool is_shared = shares_its_map(project, street);
  MapFile plan = copy_of(project, kPlan);
  plan.remove_item(street.line->id);
  project.put(std::move(plan));
  // A map in another folder may be another world's too.
  if (!is_shared && street.file.parent_path() == project.folder() &&
      street.file != project.main_file()) {
    project.drop(street.file);
  }
}

void set_line(Project& project, std::string_view street, std::vector<Point> nodes) {
  need(reshape(project, need_planned(project, street).ref(), Figure::line(std::move(nodes))));
}

void set_height(Project& project, std::string_view street, double height) {
  const PlanStreet planned = need_planned(project, street);
  if (planned.height != height)
    need(set_property(project, planned.ref(), "height", exact_text(height)));
}

void set_next(Project& project, std::string_view street, std::string_view next) {
  const PlanStreet planned = need_planned(project, street);
  if (planned.next != next) need(set_property(project, planned.ref(), "next", next));
}

void resize_map(Project& project, std::string_view street, Margins by, NewColumns columns) {
  const PlanStreet planned = need(project.need_street(street));
  MapFile map = copy_of(project, street);
  const CellBox old = map.bounds();
  need(check_street_size(0.0 + old.width + by.left + by.right,
                         0.0 + old.height + by.top + by.bottom));
  if (std::max(std::abs(0.0 + by.left), std::abs(0.0 + by.top)) > kMaxStreetLength) {
    refuse("that is too far off the map");
  }
  const CellBox part{old.x - by.left, old.y - by.top, old.width + by.left + by.right,
                     old.height + by.top + by.bottom};
  if (part == old) return;
  if (by.top != 0) add_to(project, plan_objects_on(project, street), "y", by.top);
  if (by.left != 0) add_to(project, ways_into(project, street), "at", by.left);
  if (planned.line) set_height(project, street, planned.height - by.bottom);
  need(map.reframe(part));
  if (columns == NewColumns::LikeTheEdge) extend_edges(map, by);
  project.put(std::move(map));
}

std::optional<double> number_in(const Item& item, std::string_view property) {
  const tiled::Value* value = authoring::find_value(item.drawn.properties, property);
  return value == nullptr ? std::nullopt : authoring::parse_number(value->text);
}

std::string way_target(const Project& project, std::string_view map, const Item& way) {
  if (std::string to = named_street(project, {std::string{map}, way.id}, "to"); !to.empty())
    return to;
  const PlanStreet* home = project.street(map);
  if (home == nullptr) return {};
  const double x = way.figure.bounds().middle().x - project.map(map)->bounds().x;
  for (const StreetSpot& spot : streets_near(project, home->path->at(x).position)) {
    const PlanStreet& other = *project.street(spot.street);
    if (other.name != map && other.name != home->next && other.next != map) return other.name;
  }
  return {};
}

std::vector<ObjectRef> ways_into(const Project& project, std::string_view street) {
  std::vector<ObjectRef> refs;
  for (const std::string& map : map_names(project)) {
    for (const ItemPtr& item : project.map(map)->items()) {
      if (!item->kind || !is_way(*item->kind)) continue;
      // One that says nothing is found from the plan again.
      const bool says =
          authoring::find_value(item->drawn.properties, "to") != nullptr || number_in(*item, "at");
      if (says && way_target(project, map, *item) == street) refs.push_back({map, item->id});
    }
  }
  return refs;
}

std::vector<ObjectRef> plan_objects_on(const Project& project, std::string_view street) {
  std::vector<ObjectRef> refs;
  if (!project.has_plan()) return refs;
  for (const ItemPtr& item : project.map(kPlan)->items()) {
    if (!item->kind) continue;
    const ObjectRef ref{std::string{kPlan}, item->id};
    std::string home = named_street(project, ref, "street");
    if (home.empty()) {
      const auto near = streets_near(project, item->figure.bounds().middle());
      if (!near.empty()) home = near.front().street;
    }
    if (home == street) refs.push_back(ref);
  }
  return refs;
}

void add_to(Project& project, const std::vector<ObjectRef>& refs, std::string_view property,
            double amount) {
  if (amount == 0) return;
  for (const ObjectRef& ref : refs) {
    if (const auto now = number_in(*project.item(ref), property)) {
      need(set_property(project, ref, property, exact_text(*now + amount)));
    }
  }
}

}  // namespace handfast::edit
