#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/map_file.hpp"

// Between a property as a designer types it and as Tiled stores it. For commands: these may refuse.

namespace handfast::edit {

// Those of its class, and those that it has for being on the plan.
std::vector<const PropertySpec*> properties_of(std::string_view map_name, const Item& item);
// However it is spelled.
const PropertySpec& need_property(std::string_view map_name, const Item& item,
                                  std::string_view name);

// Refuses what the loader would. An empty value that nothing inherits is left unwritten.
void write_property(MapFile& map, ItemId id, const PropertySpec& property, std::string_view value);

}  // namespace handfast::edit
