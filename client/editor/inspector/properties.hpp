#pragma once

#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// A control for each property in the class table. They show the first object's values, and an edit
// goes to all, which must be of one class.
void show_properties(Studio& studio, const std::vector<edit::ObjectRef>& refs);

// A field that is dragged or typed in. Returns whether it changed `value`.
bool number_field(const std::string& name, double& value, double step, double least, double most);

}  // namespace handfast::editor
