#include "common/authoring/edit/streets.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "common/authoring/edit/curves.hpp"
#include "common/authoring/edit/names.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/properties.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using authoring::quote;

constexpr std::string_view kBlankStreet =
    R"(<map version="1.10" orientation="orthogonal" renderorder="right-down" width="1" )"
    R"(height="1" tilewidth="32" tileheight="32" infinite="0" backgroundcolor="#0b1238" )"
    R"(nextlayerid="3" nextobjectid="1"><layer id="1" name="terrain"/>)"
    R"(<objectgroup id="2" name="objects"/></map>)";

MapFile blank_street(const fs::path& file, const NewStreet& street) {
  const double length =
      street.length != 0
          ? street.length
          : std::max<double>(kMinStreetLength, std::round(Path{{street.nodes}}.length()));
  need(check_street_size(length, street.rows));
  MapFile map = need(MapFile::parse(std::string{kBlankStreet}, file));
  const Gid stone = need(adopt_tile(map, {need(terrain_tileset())}));
  const CellBox all{0, 0, static_cast<int>(length), street.rows};
  need(map.reframe(all));
  const int floor = std::clamp(street.floor_rows, 0, street.rows);
  CellGrid cells;
  CellBox{0, all.height - floor, all.width, floor}.for_each(
      [&](Cell cell) { cells.set(cell, stone); });
  map.set_cells(0, std::move(cells));
  return map;
}

fs::path file_for(const Project& project, std::string_view name) {
  return authoring::map_file_of(project.main_file(), {.name = std::string{name}});
}

}  // namespace

Result<Project> new_world(const fs::path& folder) {
  return attempt([&] {
    constexpr double kFloor = 14;
    Project project = need(Project::blank(folder));
    const std::string street = unused_street_name(project, "first");
    need(add_street(project, {street, {{40, 200}, {64, 200}, {88, 200}}}));
    need(place(
        project, street,
        {"checkpoint", "start", Figure::dot({4, kFloor}), {{"start", "true"}, {"open", "true"}}}));
    for (const double x : {8, 24, 40})
      need(place(project, street, {"lamp", {}, Figure::dot({x, kFloor})}));
    need(project.save());
    return need(Project::open(project.main_file()));
  });
}

Result<> add_street(Project& project, const NewStreet& street) {
  return as_step(project, "Add street", [&] {
    check_new_street(project, street.name);
    need(check_path({street.nodes}));
    const fs::path file = file_for(project, street.name);
    if (!need(project.load(file))) project.put(blank_street(file, street));
    add_line(project, street.name, street.nodes, street.height, file);
  });
}

Result<> remove_street(Project& project, std::string_view street) {
  return as_step(project, "Remove street", [&] {
    const PlanStreet planned = need_planned(project, street);
    // What is on a shared map lives on in the other street.
    if (const MapPtr map = project.map(street); map && !shares_its_map(project, planned)) {
      Renames going;
      for (const ItemPtr& item : map->items()) going[name_of(street, *item)];
      redirect_wires(project, going);
    }
    redirect_ways(project, planned.name, {});
    drop_street(project, need_planned(project, planned.name));
  });
}

Result<> rename_street(Project& project, std::string_view street, std::string_view name) {
  return as_step(project, "Rename street", [&] {
    const PlanStreet planned = need_planned(project, street);
    const std::string wanted{name};
    if (wanted == planned.name) return;
    check_new_street(project, wanted);
    redirect_ways(project, planned.name, wanted);

    MapFile map = copy_of(project, planned.name);
    const bool is_shared = shares_its_map(project, planned);
    if (!is_shared) pin_names(map, planned.name, [](const Item& /*item*/) { return true; });
    // A file that is named after its street is renamed with it.
    if (!is_shared && planned.file.stem() == planned.name &&
        planned.file.parent_path() == project.folder()) {
      const fs::path file = project.folder() / (wanted + planned.file.extension().string());
      if (need(project.load(file))) refuse(file.string() + " is already there");
      map.set_file(file);
      project.drop(planned.file);
    }
    const fs::path file = map.file();
    project.put(std::move(map));

    MapFile plan = copy_of(project, kPlan);
    const ItemId id = planned.line->id;
    tiled::Node node = plan.find(id)->node;
    node.set("name", wanted);
    need(plan.rewrite_item(id, std::move(node)));
    if (authoring::map_file_of(plan.file(), plan.find(id)->drawn) != file) {
      write_property(plan, id, need_property(kPlan, *planned.line, "map"),
                     path_from(project.folder(), file));
    }
    project.put(std::move(plan));
  });
}

std::string unused_street_name(const Project& project, std::string_view wanted) {
  return numbered(wanted, [&](const std::string& name) {
    std::error_code ignored;
    return project.street(name) != nullptr || fs::exists(file_for(project, name), ignored);
  });
}

Result<> clear_street(Project& project, std::string_view street) {
  return as_step(project, "Clear street", [&] {
    need(project.need_street(street));
    MapFile map = copy_of(project, street);
    map.clear();
    project.put(std::move(map));
  });
}

Result<> resize(Project& project, std::string_view street, Margins by, NewColumns columns) {
  return as_step(project, "Resize", [&] {
    const PlanStreet planned = need(project.need_street(street));
    resize_map(project, planned.name, by, columns);
    // A seam holds the start where it is.
    if (by.left == 0 || !planned.line || street_before(project, planned.name) != nullptr) return;
    const double end = std::max<double>(planned.path->length(), kMinStreetLength - by.left);
    set_line(project, planned.name, stretch_of(*planned.path, -by.left, end));
  });
}

Result<> fit_to_line(Project& project, std::string_view street) {
  return as_step(project, "Fit to line", [&] {
    const PlanStreet planned = need_planned(project, street);
    const double length = std::max<double>(kMinStreetLength, std::round(planned.path->length()));
    need(check_street_size(length, 1));
    const int more = static_cast<int>(length) - need(project.need_map(street))->bounds().width;
    resize_map(project, planned.name, {.right = more}, NewColumns::LikeTheEdge);
  });
}

Result<> join(Project& project, std::string_view street, std::string_view next) {
  return as_step(project, "Join", [&] {
    const PlanStreet first = need_planned(project, street);
    const PlanStreet second = need_planned(project, next);
    if (first.name == second.name) refuse("a street cannot lead to itself");
    const PlanStreet* before = street_before(project, second.name);
    if (before != nullptr && before->name != first.name) {
      refuse(quote(before->name) + " already leads to " + quote(second.name));
    }
    const Point seam = first.path->at(length_of(project, first)).position;
    set_line(project, second.name,
             Figure::line(second.line->figure.points).moved(seam - second.line->figure.at).points);
    set_next(project, first.name, second.name);
  });
}

}  // namespace handfast::edit
