#pragma once

#include "common/authoring/edit/map_file.hpp"

// Takes things from one map to another. For commands: these may refuse.

namespace handfast::edit {

// The object as `to` would write it, with its tileset adopted and its paths mended.
tiled::Node carried(const Item& item, const MapFile& from, MapFile& to);

// Adds all of a map's tiles, objects and layers to another, with its cell 0 at `at`.
void merge_map(MapFile& to, const MapFile& from, Cell at);

}  // namespace handfast::edit
