#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/map_file.hpp"
#include "common/authoring/edit/project.hpp"
#include "common/authoring/settings.hpp"

// Keeps what names an object or a street pointing at it. For commands: these may refuse.

namespace handfast::edit {

// From old names to new ones. An empty one means that it is going.
using Renames = std::map<std::string, std::string, std::less<>>;

// The plan, if there is one, and each street that has a map.
std::vector<std::string> map_names(const Project& project);
authoring::NamesById names_by_id(std::string_view map_name, const MapFile& map);

bool names_objects(const PropertySpec& property);
std::string with_commas(const std::vector<std::string>& names);

// Call these before the things themselves are renamed or removed.
void redirect_wires(Project& project, const Renames& renames);
void redirect_ways(Project& project, std::string_view street, std::string_view name);

// Writes down the names that the loader makes up for those of its objects, so that wires and saves
// still find them on another street. References between them and the others become names.
void pin_names(MapFile& map, std::string_view map_name,
               const std::function<bool(const Item&)>& is_leaving);

// Names a new object of a changed map, if the name that the loader would make up is another's.
void avoid_taken_name(const Project& project, std::string_view map_name, MapFile& map, ItemId id);

// `wanted` if it is free, and otherwise with the next free number.
std::string numbered(std::string_view wanted,
                     const std::function<bool(const std::string&)>& is_taken);

}  // namespace handfast::edit
