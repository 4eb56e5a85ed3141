#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/streets.hpp"

// What the commands on streets share. These may refuse.

namespace handfast::edit {

// One that is on a plan.
PlanStreet need_planned(const Project& project, std::string_view street);
// The street whose end meets its start, or null.
const PlanStreet* street_before(const Project& project, std::string_view street);
bool shares_its_map(const Project& project, const PlanStreet& street);
// That of its map, or else that of its line.
double length_of(const Project& project, const PlanStreet& street);
StreetSpot nearest_on(const Project& project, const PlanStreet& street, Point point,
                      double overrun = 0);

// Widens and deepens a plan to hold that line, so that Tiled shows all of it.
void make_room(MapFile& plan, const Figure& line);
void check_new_street(Project& project, std::string_view name);
// Puts a line on the plan for a map that is already among the project's.
void add_line(Project& project, std::string_view name, const std::vector<Point>& nodes,
              double height, const std::filesystem::path& file);
// Takes a street off the plan, and its map with it unless another street has the same.
void drop_street(Project& project, const PlanStreet& street);
void set_line(Project& project, std::string_view street, std::vector<Point> nodes);
void set_height(Project& project, std::string_view street, double height);
void set_next(Project& project, std::string_view street, std::string_view next);

// As resize(), but the line is left alone.
void resize_map(Project& project, std::string_view street, Margins by, NewColumns columns);

std::optional<double> number_in(const Item& item, std::string_view property);
// The street that a way leads to, by its `to` or else by the plan. Empty if there is none.
std::string way_target(const Project& project, std::string_view map, const Item& way);
// The ways on any map that lead into the street.
std::vector<ObjectRef> ways_into(const Project& project, std::string_view street);
// The objects on the plan that go to the street.
std::vector<ObjectRef> plan_objects_on(const Project& project, std::string_view street);
// Adds to a property of each object that has it.
void add_to(Project& project, const std::vector<ObjectRef>& refs, std::string_view property,
            double amount);

}  // namespace handfast::edit
