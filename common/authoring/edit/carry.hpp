#pragma once

#include <map>

#include "common/authoring/edit/map_file.hpp"

// Takes things from one map to another. For commands: these may refuse.

namespace handfast::edit {

// The object as `to` would write it, with its tileset adopted and its paths mended.
tiled::Node carried(const Item& item, const MapFile& from, MapFile& to);

// For objects that have been carried, by their old ids and their new ones. A reference to one that
// stayed behind is emptied.
void mend_references(MapFile& to, const std::map<ItemId, ItemId>& ids);

// Adds all of a map's tiles, objects, layers and properties to another, with its cell 0 at `at`.
void merge_map(MapFile& to, const MapFile& from, Cell at);

}  // namespace handfast::edit
