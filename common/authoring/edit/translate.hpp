#pragma once

#include "common/authoring/tiled/node.hpp"

namespace handfast::edit {

// An object, or a layer without its content, as it is written in the other syntax. Comments and
// unknown elements have no form there, and are left out.
tiled::Node object_in(tiled::Syntax syntax, const tiled::Node& object);
tiled::Node layer_in(tiled::Syntax syntax, const tiled::Node& layer);

}  // namespace handfast::edit
