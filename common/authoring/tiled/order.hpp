#pragma once

#include "common/authoring/tiled/node.hpp"

namespace handfast::tiled {

// Sorts what has no order of its own: attributes and members, with `name` first, and custom
// properties. Layers, objects, tiles and tilesets stay where they are.
void put_in_order(Node& node, Syntax syntax);

}  // namespace handfast::tiled
