#pragma once

#include "client/editor/gui/node_tool.hpp"
#include "client/editor/studio.hpp"

namespace handfast::editor {

// Runs the node tool on a street's line or on an object's points, and carries out its wishes.
void edit_line(Studio& studio, NodeTool& tool, const edit::ObjectRef& line);

}  // namespace handfast::editor
