#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// A control for each property in the class table. They show the first object's values, and an edit
// goes to all, which must be of one class.
void show_properties(Studio& studio, const std::vector<edit::ObjectRef>& refs);

// A list of the world's streets. Returns the one that was chosen.
[[nodiscard]] std::optional<std::string> pick_street(const Studio& studio,
                                                     const std::string& shown);

// A field that is dragged or typed in. Returns whether it changed `value`.
bool number_field(const std::string& name, double& value, double step, double least, double most);

}  // namespace handfast::editor
